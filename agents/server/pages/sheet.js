/**
 * The one dialog of a page. It is not a modal `<dialog>`, because that would put Pause out of reach:
 * only the page's `main` is made inert, and the header stays above the sheet.
 */

import { icon } from "./art.js";
import { button, byId, element } from "./dom.js";
import { t } from "./language.js";

/** @typedef {{closed?: () => void, update?: () => void}} Listeners */

/** @type {(Listeners & {opener: Element | null}) | null} */
let open = null;
let openedAt = 0;

/**
 * Shows a sheet in place of any other. `update` is called whenever the game changes.
 * @param {string} title @param {import("./dom.js").Child[]} content @param {Listeners} [listeners]
 */
export function openSheet(title, content, listeners = {}) {
  const opener = open?.opener ?? document.activeElement;
  open?.closed?.();
  open = { ...listeners, opener };
  openedAt = performance.now();
  const heading = element("h2", { id: "sheet-title", tabindex: -1 }, title);
  const close = button(icon("close"), closeSheet, { class: "round", "aria-label": t("Close") });
  const body = element("div", { class: "sheet-body" }, ...content);
  const top = element("div", { class: "sheet-top" }, heading, close);
  const layer = byId("sheets");
  layer.replaceChildren(element("div", { class: "sheet", role: "dialog", "aria-labelledby": heading.id }, top, body));
  layer.hidden = false;
  byId("main").inert = true;
  open.update?.();
  heading.focus({ preventScroll: true });
}

export function closeSheet() {
  if (!open) return;
  const { opener, closed } = open;
  open = null;
  byId("sheets").hidden = true;
  byId("sheets").replaceChildren();
  byId("main").inert = false;
  closed?.();
  (opener instanceof HTMLElement && opener.isConnected ? opener : byId("main")).focus({ preventScroll: true });
}

export function updateSheet() {
  open?.update?.();
}

/** Asks before something that is hard to undo.
 * @param {string} title @param {string} text @param {string} yes @param {() => unknown} act */
export function confirm(title, text, yes, act) {
  const agree = () => {
    closeSheet();
    act();
  };
  const answers = [button(t("Cancel"), closeSheet), button(yes, agree, { class: "primary" })];
  openSheet(title, [element("p", {}, text), element("div", { class: "answers" }, ...answers)]);
}

addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && closeSheet());
byId("sheets").addEventListener("click", (event) => event.target === event.currentTarget && closeSheet());

// The second tap of a double tap would land on whatever the first tap opened, and could answer a question unread.
byId("sheets").addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || performance.now() - openedAt > 500) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  },
  { capture: true },
);
