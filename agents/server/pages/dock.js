/** The foot of the page: questions that await an answer, whose move it is, and the moves as buttons. */

import { choiceRows, decide, sender, take } from "./choices.js";
import { button, byId, element, reconcile, setText } from "./dom.js";
import { gameMasterMoves } from "./game_master.js";
import { listed, t } from "./language.js";
import { openSheet } from "./sheet.js";
import { inWords, labelled } from "./wording.js";

/** @typedef {import("./page.js").Page} Page @typedef {import("./dom.js").Item} Item */

/** How long the buttons ignore taps after one, and after a question appears under the player's finger. */
const SETTLING = 450;
const MOST_ANSWERS = 4;
let settledAt = 0;

/** @param {Page} page */
export function listenToDock(page) {
  for (const id of ["moves", "asks", "openings"]) {
    byId(id).addEventListener("click", () => performance.now() >= settledAt && settle(page));
  }
}

/** @param {Page} page */
function settle(page) {
  settledAt = performance.now() + SETTLING;
  for (const id of ["moves", "asks", "openings"]) byId(id).setAttribute("aria-disabled", "true");
  setTimeout(page.draw, SETTLING + 10);
}

/** @param {Page} page @param {Replies.Screen} screen @param {import("./story.js").TableEvent[]} events */
export function drawDock(page, screen, events) {
  const before = byId("asks").textContent;
  const consents = screen.choices.filter((it) => it.group === "consent").map((it) => consent(page, screen, it));
  reconcile(byId("asks"), [...consents, question(page, screen), proposal(page, screen), offer(page, screen, events)]);
  if (byId("asks").textContent !== before && byId("asks").textContent) settle(page);
  reconcile(byId("moves"), screen.role === "gm" ? gameMasterMoves(page, screen) : moves(page, screen));
  const openings = screen.table.waiting ? [] : screen.choices.filter((it) => it.group === "opening");
  reconcile(
    byId("openings"),
    choiceRows(openings, (it) => take(page, it)),
  );

  const settling = performance.now() < settledAt;
  const sending = page.outbox.entries.some((it) => !it.urgent && !it.refusal && it.name !== "say");
  for (const id of ["moves", "openings"]) byId(id).setAttribute("aria-disabled", String(settling || sending));
  byId("asks").setAttribute("aria-disabled", String(settling));

  const [text, style] = turnLine(page, screen);
  setText(byId("turn"), text);
  byId("turn").className = style;
  byId("dock").hidden = screen.role === "spectator" && !text;
  document.title = `${style === "yours" ? "● " : ""}${screen.table.title}`;
}

/** @param {Page} page @param {Replies.Screen} screen @returns {[string, string]} */
function turnLine(page, screen) {
  if (screen.ending) return [screen.ending, "ending"];
  if (screen.table.waiting && !screen.table.question) return [t("The game master is thinking…"), "busy"];
  if (screen.to_move.includes(screen.table.seat)) {
    const question = onlyQuestion(screen)?.question.text;
    return [question ? `${t("Your move")} · ${question}` : t("Your move"), "yours"];
  }
  const names = listed(screen.to_move.map((it) => page.nameOf(it)));
  return [names && t("Waiting for {names}", { names }), ""];
}

/** If all that a player can do is answer one short question, its answers are the buttons. @param {Replies.Screen} screen */
function onlyQuestion(screen) {
  const [choice, another] = screen.choices.filter((it) => it.group === "story");
  const [question, second] = choice?.questions ?? [];
  if (screen.is_story || !choice || another || second || question?.kind !== "one" || !question.required) return null;
  return question.options.length > 0 && question.options.length <= MOST_ANSWERS ? { choice, question } : null;
}

/** @param {Page} page @param {Replies.Screen} screen @returns {(Item | false)[]} */
function moves(page, screen) {
  const all = screen.choices.filter((it) => it.group === "story" || it.group === "more");
  const only = onlyQuestion(screen);
  const answers = (only?.question.options ?? []).map(({ value, label }) => {
    const answer = () =>
      only && decide(page, only.choice, { [only.question.name]: value }, labelled(only.choice.label, [label]));
    return {
      key: `${only?.choice.id}/${value}`,
      data: label,
      draw: () => button(capitalised(label), answer, { class: "primary" }),
    };
  });
  // Beside a game master, words come first and the buttons are few.
  const hosted = screen.table.game_master !== "nobody";
  const others = all.filter((it) => it !== only?.choice);
  const room = hosted ? 3 : 6;
  const shown = others.length > room ? others.slice(0, room - 1) : others;
  const buttons = shown.map((choice) => {
    const style = !hosted && others.length <= 3 && choice.group === "story" && "primary";
    const draw = () => button(choice.label, () => take(page, choice), { class: style, title: choice.about });
    return { key: choice.id, data: [choice, style], draw };
  });
  const retry = () => page.outbox.add({ name: "wait", body: {}, label: t("Try again") });
  return [
    screen.table.failed && { key: "/retry", draw: () => button(t("Try again"), retry, { class: "primary" }) },
    ...answers,
    ...buttons,
    shown.length < others.length && {
      key: "/more",
      draw: () => button(t("More…"), () => openMoves(page), { "aria-haspopup": "dialog" }),
    },
  ];
}

/** @param {string} text */
function capitalised(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/** @param {Page} page */
function openMoves(page) {
  const list = element("div", { class: "rows" });
  const update = () => {
    const choices = page.screen?.choices.filter((it) => it.group === "story" || it.group === "more") ?? [];
    reconcile(
      list,
      choiceRows(choices, (it) => take(page, it)),
    );
  };
  openSheet(t("What you can do"), [list], { update });
}

/** No is as near to hand as yes, and only yes asks again.
 * @param {Page} page @param {Replies.Screen} screen @param {Replies.Choice} choice */
function consent(page, screen, choice) {
  const refusal = screen.choices.find((it) => it.id === choice.declined_by);
  const no = () => refusal && take(page, refusal);
  if (choice.agreed) {
    return ask(choice.id, t("You have agreed. You can take that back at any moment."), () => [
      refusal && button(refusal.label, no),
    ]);
  }
  const text = t("It is up to you: {what}", { what: choice.about || choice.label });
  return ask(choice.id, text, () => [refusal && button(t("No"), no), button(choice.label, () => take(page, choice))]);
}

/** @param {Page} page @param {Replies.Screen} screen */
function proposal(page, { table, role }) {
  const asked = table.proposal;
  if (!asked || role === "spectator") return null;
  const vote = (/** @type {boolean} */ agree, /** @type {string} */ label) =>
    button(label, () => page.outbox.add({ name: "vote", body: { proposal: asked.id, agree }, label }));
  if (!asked.waiting.includes(table.seat)) {
    const text = t("Going back needs the agreement of {names}.", {
      names: listed(asked.waiting.map((it) => page.nameOf(it))),
    });
    return ask(asked.id, text, () => [asked.by === table.seat && vote(false, t("Never mind"))]);
  }
  const values = { name: page.nameOf(asked.by), slot: asked.slot ?? "" };
  const text =
    asked.what === "undo"
      ? t("{name} asks to take back the last turn.", values)
      : t("{name} asks to return to the save “{slot}”.", values);
  return ask(asked.id, text, () => [vote(false, t("Refuse")), vote(true, t("Agree"))]);
}

/** A model's turn has an event that counts only if the player says so, and it waits for the answer.
 * @param {Page} page @param {Replies.Screen} screen */
function question(page, { table, vocabulary }) {
  const asked = table.question;
  if (!asked) return null;
  const what = inWords(vocabulary, /** @type {import("./story.js").Proposal} */ (asked.event));
  const answer = (/** @type {boolean} */ agree, /** @type {string} */ label) =>
    button(label, () => page.outbox.add({ name: "answer", body: { question: asked.id, agree }, label }));
  const answers = () => [answer(false, t("No")), answer(true, t("Yes, this is my choice"))];
  return ask(asked.id, t("It is up to you: {what}", { what }), answers);
}

/** A model took the player's words for an event that only the player can send.
 * @param {Page} page @param {Replies.Screen} screen @param {import("./story.js").TableEvent[]} events */
function offer(page, screen, events) {
  const own = (/** @type {typeof events[0]} */ it) => it.event === "message" && it.data.from === screen.table.seat;
  const last = events.findLast((it) => it.event === "offer" || own(it));
  if (last?.event !== "offer" || last.id === page.storage.get("offer", 0)) return null;
  const { event, as: _, ...answers } = last.data.event;
  const choice = screen.choices.find((it) => it.id === event);
  const what = inWords(screen.vocabulary, last.data.event);
  const answer = (/** @type {boolean} */ yes) => {
    page.storage.set("offer", last.id);
    if (yes && choice) sender(page, choice, /** @type {import("./form.js").Answers} */ (answers), what)();
    page.draw();
  };
  const buttons = () => [button(t("No"), () => answer(false)), button(t("Yes"), () => answer(true))];
  return choice && ask(`offer${last.id}`, t("Did you mean: {what}?", { what }), buttons);
}

/** @param {string} key @param {string} text @param {() => import("./dom.js").Child[]} answers */
function ask(key, text, answers) {
  const draw = () =>
    element(
      "div",
      { class: "ask", role: "group", "aria-label": text },
      element("p", {}, text),
      element("div", { class: "answers" }, ...answers()),
    );
  return { key, data: text, draw };
}
