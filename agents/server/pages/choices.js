/** Taking a choice from the rules' menu: its form, its confirmation, and the request. */

import { reasonFor } from "./api.js";
import { icon } from "./art.js";
import { button, element, setText } from "./dom.js";
import { Fields } from "./form.js";
import { t } from "./language.js";
import { closeSheet, confirm, openSheet } from "./sheet.js";
import { labelled } from "./wording.js";

/**
 * @typedef {import("./page.js").Page} Page
 * @typedef {import("./form.js").Answers} Answers
 * @typedef {(answers: Answers, label: string) => void} Submit
 */

/** Does what a tap on a player's choice means. @param {Page} page @param {Replies.Choice} choice */
export function take(page, choice) {
  if (choice.shown) {
    openSheet(choice.label, [element("div", { class: "prose" }, ...choice.shown.map((it) => element("p", {}, it)))]);
  } else if (choice.questions?.length) {
    openForm(page, choice, choice.label, (answers, label) => decide(page, choice, answers, label));
  } else {
    closeSheet();
    decide(page, choice, {}, choice.label);
  }
}

/** Sends a choice, after asking if the rules want that.
 * @param {Page} page @param {Replies.Choice} choice @param {Answers} answers @param {string} label */
export function decide(page, choice, answers, label) {
  const send = sender(page, choice, answers, label);
  if (choice.confirm) confirm(label, choice.about || t("Is this your choice?"), t("Yes, this is my choice"), send);
  else send();
}

/** The request is made at once, so it carries the revision that the player was looking at when they chose.
 * @param {Page} page @param {Replies.Choice} choice @param {Answers} answers @param {string} label */
export function sender(page, choice, answers, label) {
  const urgent = choice.group === "safe_word";
  const revision = urgent || choice.group === "meta" ? undefined : page.screen?.revision;
  const body = { choice: choice.id, answers: { ...choice.given, ...answers }, revision };
  const message = choice.said
    ? { name: "say", body: { text: choice.label, to: "gm" }, label }
    : { name: "choose", body, label, urgent, exact: choice.confirm, draft: `form/${choice.id}` };
  return () => page.outbox.add(message);
}

/**
 * Opens a choice's form with whatever was entered before. A reload opens it again.
 * @param {Page} page @param {Replies.Choice} choice @param {string} verb What its button says. @param {Submit} submit
 */
export function openForm(page, choice, verb, submit) {
  const draft = `form/${choice.id}`;
  const entered = page.storage.get(draft, /** @type {Answers} */ ({}));
  const note = element("p", { class: "problem", role: "alert" });
  let [asked, loaded, revision] = [0, choice.questions !== undefined, page.screen?.revision];

  /** An answer can narrow the later questions, and so can a change in the game. */
  const narrow = async () => {
    const mine = ++asked;
    try {
      const answers = loaded ? fields.answers : entered;
      // The earlier events of a game master's turn may change what is possible.
      const everything = page.storage.get("turn", { events: [] }).events.length > 0 || choice.group === "more";
      const form = await page.seat.ask("page-form", {
        choice: choice.id,
        answers,
        everything,
        language: page.language,
      });
      if (mine !== asked) return;
      setText(note, form.open ? "" : t("This cannot be done right now. What you entered is kept."));
      if (form.open || !loaded) fields.show(form.questions);
      loaded = true;
    } catch (error) {
      if (!loaded) setText(note, reasonFor(error));
    }
  };
  const fields = new Fields(entered, (question) => {
    page.storage.set(draft, entered);
    const picked = question.kind === "one" || question.kind === "several";
    if (picked && question.name !== choice.questions?.at(-1)?.name) void narrow();
  });
  const send = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!loaded) void narrow();
    if (!loaded || !fields.check()) return;
    closeSheet();
    submit(fields.answers, labelled(choice.label, fields.words));
  };
  const update = () => {
    if (revision !== page.screen?.revision) void narrow();
    revision = page.screen?.revision;
  };
  fields.show(choice.questions ?? []);
  const done = element("button", { type: "submit", class: "primary" }, verb);
  const form = element("form", { class: "stack", novalidate: true, submit: send }, fields.element, done);
  const closed = () => page.storage.set("open", null);
  openSheet(choice.label, [choice.about && element("p", { class: "muted" }, choice.about), note, form], {
    update,
    closed,
  });
  page.storage.set("open", choice.id);
  if (!loaded || Object.keys(entered).length > 0) void narrow();
}

/** A wide button with a line about what it does. @param {string} label @param {string} about @param {() => unknown} act */
export function row(label, about, act) {
  return button([element("span", {}, label, " ", about && element("small", {}, about)), icon("next")], act, {
    class: "row",
  });
}

/** @param {Replies.Choice[]} choices @param {(choice: Replies.Choice) => unknown} act */
export function choiceRows(choices, act) {
  return choices.map((choice) => ({
    key: choice.id,
    data: choice,
    draw: () => row(choice.label, choice.about, () => act(choice)),
  }));
}
