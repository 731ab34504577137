/** The fields of a form that was made from the rules. An update changes the options, and never what was entered. */

import { icon } from "./art.js";
import { button, element, reconcile, setText } from "./dom.js";
import { listed, t } from "./language.js";

/** More options than this are picked from a list. */
const MOST_BUTTONS = 16;

/**
 * @typedef {string | number | boolean} Scalar
 * @typedef {Record<string, Scalar | Scalar[] | undefined>} Answers
 * @typedef {Replies.Question} Question
 */

let fields = 0;

export class Fields {
  element = element("div", { class: "stack" });
  /** @type {Question[]} */
  #questions = [];
  #prefix = `field${fields++}`;
  #complaining = false;
  #entered;
  #changed;

  /** @param {Answers} entered Kept up to date. @param {(question: Question) => void} changed */
  constructor(entered, changed) {
    this.#entered = entered;
    this.#changed = changed;
  }

  /** @param {Question[]} questions */
  show(questions) {
    this.#questions = questions;
    const items = questions.map((it) => ({ key: it.name, data: [it.kind, it.text], draw: () => this.#field(it) }));
    reconcile(this.element, items);
    for (const [position, question] of questions.entries()) {
      const field = this.element.children[position];
      if (field) this.#update(field, question);
    }
  }

  /** What has been entered and is still on offer. @returns {Answers} */
  get answers() {
    const pairs = this.#questions.map((it) => [it.name, this.#answerTo(it)]);
    return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
  }

  /** The answers, as a person would read them. */
  get words() {
    return this.#questions.map((question) => {
      const label = (/** @type {Scalar} */ value) => question.options.find((it) => it.value === value)?.label ?? value;
      return listed([this.#answerTo(question) ?? []].flat().map((it) => String(label(it))));
    });
  }

  /** Whether the form can be sent. If not, it says why, and puts the focus on the first such field. */
  check() {
    const position = this.#questions.findIndex((it) => this.#complaint(it));
    this.#complaining = position >= 0;
    this.show(this.#questions);
    const control = this.element.children[position]?.querySelector("input, select, textarea");
    if (control instanceof HTMLElement) control.focus();
    return position < 0;
  }

  /** @param {Question} question */
  #answerTo({ name, kind, options, required }) {
    const entered = this.#entered[name];
    const offered = options.map((it) => it.value).filter((it) => [entered].flat().includes(it));
    if (kind === "one") return offered[0] ?? (required && options.length === 1 ? options[0]?.value : undefined);
    if (kind === "several") return offered.length > 0 || required ? offered : undefined;
    const text = String(entered ?? "").trim();
    if (!text) return undefined;
    return kind === "number" ? Number(text.normalize("NFKC")) : text;
  }

  /** @param {Question} question */
  #complaint(question) {
    const answer = this.#answerTo(question);
    if (answer === undefined) return question.required ? t("This needs an answer.") : "";
    if (Array.isArray(answer))
      return question.sizes.length === 0 || question.sizes.includes(answer.length) ? "" : limits(question);
    if (question.kind !== "number") return "";
    const [number, low, high] = [
      Number(answer),
      question.low ?? Number.NEGATIVE_INFINITY,
      question.high ?? Number.POSITIVE_INFINITY,
    ];
    return Number.isInteger(number) && number >= low && number <= high
      ? ""
      : limits(question) || t("Give a whole number.");
  }

  /** @param {Question} question @param {Answers[string]} value */
  #enter(question, value) {
    this.#entered[question.name] = value;
    this.show(this.#questions);
    this.#changed(question);
  }

  /** The parts of a field that no update replaces. @param {Question} question */
  #field(question) {
    const id = `${this.#prefix}-${question.name}`;
    const caption = [question.text, element("small", {})];
    const complaint = element("p", { class: "problem", id: `${id}-problem` });
    if (question.kind === "one" || question.kind === "several") {
      const legend = element("legend", { id }, ...caption);
      return element(
        "fieldset",
        { "aria-describedby": complaint.id },
        legend,
        element("div", { class: "options" }),
        complaint,
      );
    }
    const attributes = {
      id,
      dir: "auto",
      "aria-describedby": complaint.id,
      input: () => this.#enter(question, box.value),
    };
    const box =
      question.kind === "text"
        ? element("textarea", { ...attributes, rows: 3, maxlength: 2000 })
        : element("input", { ...attributes, autocomplete: "off", autocapitalize: "none" });
    box.value = String(this.#entered[question.name] ?? "");
    const control = question.kind === "number" ? this.#stepper(question.name, box) : box;
    return element("div", {}, element("label", { class: "label", for: id }, ...caption), control, complaint);
  }

  /** @param {string} name @param {HTMLInputElement | HTMLTextAreaElement} box */
  #stepper(name, box) {
    const step = (/** @type {number} */ by) => {
      const question = this.#questions.find((it) => it.name === name);
      if (!question) return;
      const start = this.#answerTo(question) ?? question.default;
      const next = Number.isInteger(start) ? Number(start) + by : (question.low ?? 0);
      box.value = String(Math.min(Math.max(next, question.low ?? next), question.high ?? Number.POSITIVE_INFINITY));
      this.#enter(question, box.value);
    };
    const less = button(icon("minus"), () => step(-1), { "aria-label": t("Less") });
    return element(
      "div",
      { class: "stepper" },
      less,
      box,
      button(icon("plus"), () => step(1), { "aria-label": t("More") }),
    );
  }

  /** @param {Element} field @param {Question} question */
  #update(field, question) {
    const fallback = question.default_label
      ? t("If left blank: {value}.", { value: question.default_label })
      : t("Optional.");
    const hint = [
      question.help,
      question.kind === "id" && t("Make up a short id of lower-case letters."),
      limits(question),
      !question.required && fallback,
    ]
      .filter(Boolean)
      .join(" ");
    const [small, complaint, options] = ["small", ".problem", ".options"].map((it) => field.querySelector(it));
    if (small) setText(small, hint);
    if (complaint) setText(complaint, this.#complaining ? this.#complaint(question) : "");
    // A phone's number pad has no minus sign.
    if (question.kind === "number")
      field.querySelector("input")?.setAttribute("inputmode", (question.low ?? -1) < 0 ? "text" : "numeric");
    if (!options) return;
    reconcile(options, this.#optionItems(question));
    const chosen = [this.#answerTo(question) ?? []].flat().map((it) => JSON.stringify(it));
    for (const box of options.querySelectorAll("input"))
      box.checked = box.value ? chosen.includes(box.value) : chosen.length === 0;
    for (const list of options.querySelectorAll("select")) list.value = chosen[0] ?? "";
  }

  /** @param {Question} question @returns {import("./dom.js").Item[]} */
  #optionItems(question) {
    const id = `${this.#prefix}-${question.name}`;
    const options = question.options.map((it) => ({ key: JSON.stringify(it.value), label: it.label }));
    if (options.length === 0) return [{ key: "none", draw: () => element("p", {}, t("There is nothing to choose.")) }];
    const change = (/** @type {Event} */ { target }) => {
      if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
      const ticked = [...(target.closest(".options")?.querySelectorAll("input") ?? [])].filter((it) => it.checked);
      const one = target.value ? JSON.parse(target.value) : undefined;
      this.#enter(question, question.kind === "several" ? ticked.map((it) => JSON.parse(it.value)) : one);
    };
    if (question.kind === "one" && options.length > MOST_BUTTONS) {
      const rows = () =>
        [{ key: "", label: "" }, ...options].map((it) => element("option", { value: it.key }, it.label));
      return [
        { key: "list", data: options, draw: () => element("select", { "aria-labelledby": id, change }, ...rows()) },
      ];
    }
    const type = question.kind === "one" ? "radio" : "checkbox";
    if (type === "radio" && !question.required) options.unshift({ key: "", label: t("Leave blank") });
    return options.map(({ key, label }) => ({
      key,
      data: label,
      draw: () =>
        element("label", { class: "option" }, element("input", { type, name: id, value: key, change }), label),
    }));
  }
}

/** @param {Question} question */
function limits({ kind, sizes, low, high, options }) {
  if (kind === "several" && sizes.length > 0 && sizes.length <= options.length) {
    const [low, high] = [Math.min(...sizes), Math.max(...sizes)];
    if (sizes.length > 2 && high - low + 1 === sizes.length) return t("Pick from {low} to {high}.", { low, high });
    return t("Pick {number}.", { number: sizes.join(" / ") });
  }
  if (kind !== "number") return "";
  if (low !== null && high !== null) return t("From {low} to {high}.", { low, high });
  if (low !== null) return t("At least {low}.", { low });
  return high === null ? "" : t("At most {high}.", { high });
}
