/** Builds and updates elements. Text only ever becomes a text node, so nothing that a player writes is markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>} Attributes */

/**
 * An HTML element. A function among the attributes listens for the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Made
 * @param {Made} made @param {Attributes} attributes @param {Child[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) made.setAttribute(name, String(value));
  }
  made.append(...present(children));
  return made;
}

/** @param {Child[]} children @returns {(Node | string)[]} */
export function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/**
 * A button that does nothing while it, or anything around it, is `aria-disabled`. Unlike `disabled`, that keeps the focus.
 * @param {Child | Child[]} label @param {() => unknown} act @param {Attributes} [attributes]
 */
export function button(label, act, attributes = {}) {
  const click = () => {
    if (!made.closest("[aria-disabled=true]")) act();
  };
  const made = element("button", { type: "button", click, ...attributes }, ...[label].flat());
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** Writing the same text again would make a screen reader say it again. @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * One child of a list. It is drawn again only when its `data` changes.
 * @typedef {{key: string, data?: unknown, draw: () => Element}} Item
 */

/** @type {WeakMap<Element, {key: string, data: string}>} */
const drawn = new WeakMap();

/**
 * Makes the children of `parent` match `items`. Unchanged children stay in place, with their focus and their input.
 * @param {Element} parent @param {(Item | false | null | undefined | "")[]} items
 */
export function reconcile(parent, items) {
  const before = new Map([...parent.children].map((child) => [drawn.get(child)?.key, child]));
  /** @type {(() => void) | undefined} */
  let refocus;
  const after = items.flatMap((item) => {
    if (!item) return [];
    const data = JSON.stringify([document.documentElement.lang, item.data]);
    const old = before.get(item.key);
    if (old && drawn.get(old)?.data === data) return [old];
    const made = item.draw();
    drawn.set(made, { key: item.key, data });
    const position = old ? controls(old).indexOf(/** @type {HTMLElement} */ (document.activeElement)) : -1;
    if (position >= 0) refocus = () => controls(made)[position]?.focus({ preventScroll: true });
    return [made];
  });
  const kept = new Set(after);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of after) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  refocus?.();
}

/** @param {Element} within @returns {HTMLElement[]} */
function controls(within) {
  const selector = "button, a, input, select, textarea, summary";
  return [within, ...within.querySelectorAll(selector)].flatMap((it) =>
    it instanceof HTMLElement && it.matches(selector) ? [it] : [],
  );
}

/** @param {string} text */
export function paragraphs(text) {
  return text.split(/\n\s*\n/).map((part) => element("p", { dir: "auto" }, part));
}
