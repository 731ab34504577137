/** The tools of a person who is the game master: a turn of events, undo, saves, and a player's point of view. */

import { freshId, reasonFor } from "./api.js";
import { avatar, icon } from "./art.js";
import { choiceRows, openForm, row } from "./choices.js";
import { button, element, reconcile, setText } from "./dom.js";
import { Fields } from "./form.js";
import { language, t } from "./language.js";
import { closeSheet, confirm, openSheet } from "./sheet.js";
import { factSections } from "./standing.js";

/**
 * @typedef {import("./page.js").Page} Page
 * @typedef {{events: {id: string, label: string, proposal: object}[], beside: import("./form.js").Answers}} Draft
 */

/** @param {Page} page @returns {Draft} */
function draftOf(page) {
  return page.storage.get("turn", /** @type {Draft} */ ({ events: [], beside: {} }));
}

/** @param {Page} page @param {Replies.Screen} screen @returns {import("./dom.js").Item[]} */
export function gameMasterMoves(page, screen) {
  const number = draftOf(page).events.length;
  const label = number > 0 ? t("Turn ({number})", { number }) : t("Turn");
  const playable = screen.choices.length + screen.turn_questions.length > 0;
  const turn = { key: "turn", data: label, draw: () => button(label, () => openTurn(page), { class: "primary" }) };
  return [
    ...(playable ? [turn] : []),
    { key: "see", draw: () => button(t("See as…"), () => openViewpoints(page)) },
    { key: "undo", draw: () => button(t("Undo"), () => openUndo(page)) },
    { key: "saves", draw: () => button(t("Saves"), () => openSaves(page)) },
  ];
}

/** The turn that is being put together. It is kept until the server has accepted it. @param {Page} page */
function openTurn(page) {
  const draft = draftOf(page);
  const list = element("ul", { class: "rows" });
  const fields = new Fields(draft.beside, () => page.storage.set("turn", draft));
  const update = () => {
    fields.show(page.screen?.turn_questions ?? []);
    reconcile(
      list,
      draft.events.map((event) => {
        const remove = () => {
          draft.events = draft.events.filter((it) => it !== event);
          page.storage.set("turn", draft);
          page.draw();
          add.focus();
        };
        const cross = () =>
          button(icon("close"), remove, { class: "round", "aria-label": t("Remove {what}", { what: event.label }) });
        return {
          key: event.id,
          draw: () => element("li", { class: "listed" }, element("span", {}, event.label), cross()),
        };
      }),
    );
  };
  const play = () => {
    details.open ||= !fields.check();
    if (!fields.check()) return;
    const body = { ...fields.answers, events: draft.events.map((it) => it.proposal), revision: page.screen?.revision };
    const label = draft.events.map((it) => it.label).join("\n") || t("Let time pass");
    closeSheet();
    page.outbox.add({ name: "commit", body, label, draft: "turn" });
  };
  const add = button([icon("plus"), t("Add an event")], () => openEvents(page));
  const details = element("details", {}, element("summary", {}, t("Time, content and other details")), fields.element);
  const help = element("p", { class: "muted" }, t("The rules play these together, or refuse them all and say why."));
  const content = [help, list, add, Boolean(page.screen?.turn_questions.length) && details];
  openSheet(t("This turn"), [...content, button(t("Play the turn"), play, { class: "primary" })], { update });
}

/** @param {Page} page */
function openEvents(page) {
  const list = element("div", { class: "rows tall" });
  const update = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
    const all = page.screen?.choices ?? [];
    const found = new Set([
      ...all.filter((it) => matches(it.label)),
      ...all.filter((it) => matches(`${it.label} ${it.about}`)),
    ]);
    const none = { key: "/none", draw: () => element("p", { class: "muted" }, t("No event matches.")) };
    const rows = (/** @type {boolean} */ later) =>
      choiceRows(
        [...found].filter((it) => (it.group === "more") === later),
        (it) => openEvent(page, it),
      );
    const heading = {
      key: "/later",
      draw: () => element("h3", {}, t("Not possible now, but perhaps after another event")),
    };
    reconcile(list, [...rows(false), rows(true).length > 0 && heading, ...rows(true), found.size === 0 && none]);
  };
  const search = element("input", {
    type: "search",
    "aria-label": t("Find an event"),
    placeholder: t("Find an event"),
    input: update,
  });
  openSheet(t("Add an event"), [search, list], { update });
}

/** A meta event cannot share a turn with others, so it is sent at once. @param {Page} page @param {Replies.Choice} choice */
export function openEvent(page, choice) {
  const alone = choice.group === "meta" || choice.group === "safe_word";
  openForm(page, choice, alone ? t("Send") : t("Add to the turn"), (answers, label) => {
    const [proposal, form] = [{ event: choice.id, ...answers }, `form/${choice.id}`];
    if (alone) {
      const body = { events: [proposal], revision: page.screen?.revision };
      page.outbox.add({ name: "commit", body, label, draft: form, urgent: choice.group === "safe_word" });
      return;
    }
    const draft = draftOf(page);
    page.storage.set("turn", { ...draft, events: [...draft.events, { id: freshId(), label, proposal }] });
    page.storage.set(form, null);
    page.draw();
    openTurn(page);
  });
}

/** @param {Page} page */
function openUndo(page) {
  const revision = page.screen?.revision;
  /** @param {string} label @param {string} about @param {string} name @param {Record<string, unknown>} body */
  const way = (label, about, name, body) =>
    row(label, about, () => {
      closeSheet();
      page.outbox.add({ name, body, label, exact: true });
    });
  openSheet(t("Undo"), [
    element("p", { class: "muted" }, t("Pauses and boundaries stay, and nobody forgets what they have seen.")),
    way(t("Take back my last turn"), t("Only if it holds no move of a player's."), "undo", { revision }),
    way(t("Ask the players to go back"), t("For a turn with a player's own move."), "propose", { what: "undo" }),
  ]);
}

/** @param {Page} page */
function openSaves(page) {
  const [list, note] = [element("div", { class: "rows" }), element("p", { role: "status" })];
  const name = element("input", { id: "save-name", maxlength: 60, autocomplete: "off", required: true });
  const load = (/** @type {string} */ slot) => {
    const label = t("Return to “{slot}”", { slot });
    const send = () => page.outbox.add({ name: "propose", body: { what: "load", slot }, label });
    confirm(label, t("The players must agree. Pauses and boundaries stay."), t("Ask to return"), send);
  };
  const show = async () => {
    const { saves } = await page.seat.ask("saves");
    reconcile(
      list,
      saves.map(({ slot, turn, saved }) => {
        const when = new Date(saved).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
        return {
          key: slot,
          data: saved,
          draw: () => row(slot, `${t("Turn {number}", { number: turn })} · ${when}`, () => load(slot)),
        };
      }),
    );
  };
  const report = (/** @type {unknown} */ error) => setText(note, reasonFor(error));
  // The id changes only once a save is made, so a second tap or a retry makes no second one.
  let id = freshId();
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const slot = name.value.trim();
    await page.seat
      .send("save", { slot, request_id: `${id}/${slot}` })
      .then(() => {
        [id, name.value] = [freshId(), ""];
        setText(note, t("Saved as “{slot}”.", { slot }));
        return show();
      })
      .catch(report);
  };
  const label = element("label", { class: "label", for: name.id }, t("Name for a new save"));
  const save = element("button", { type: "submit", class: "primary" }, t("Save"));
  openSheet(t("Saves"), [
    element("form", { submit }, label, element("div", { class: "inline" }, name, save)),
    note,
    list,
  ]);
  show().catch(report);
}

/** @param {Page} page */
function openViewpoints(page) {
  const players = (page.screen?.table.players ?? []).map(({ id, name }, position) =>
    button([avatar(name, position), name], () => openViewpoint(page, id, name), { class: "option" }),
  );
  const spectator = button(t("Spectator"), () => openViewpoint(page, "public", t("Spectator")), { class: "option" });
  openSheet(t("See it as this player"), [element("div", { class: "options stacked" }, ...players, spectator)]);
}

/** What one seat's screen holds now. Nothing on it can be tapped. @param {Page} page @param {string} seat @param {string} name */
function openViewpoint(page, seat, name) {
  const [content, note] = [
    element("div", { class: "stack", tabindex: 0 }),
    element("p", { class: "problem", role: "alert" }),
  ];
  /** @type {(title: string, lines: string[]) => import("./dom.js").Item | false} */
  const section = (title, lines) => {
    const list = () => element("ul", { class: "facts" }, ...lines.map((it) => element("li", { dir: "auto" }, it)));
    return (
      lines.length > 0 && {
        key: title,
        data: lines,
        draw: () => element("section", { class: "rows" }, element("h3", {}, title), list()),
      }
    );
  };
  let revision = -1;
  const update = async () => {
    if (revision === page.screen?.revision) return;
    revision = page.screen?.revision ?? -1;
    try {
      const seen = await page.seat.ask("page", { as: seat, language: page.language });
      const moves = seen.choices.filter((it) => it.group !== "safe_word" && it.group !== "meta").map((it) => it.label);
      reconcile(content, [
        ...factSections(seen),
        section(t("Lately"), seen.lately ?? []),
        section(t("What they can do"), moves),
      ]);
    } catch (error) {
      setText(note, reasonFor(error));
    }
  };
  openSheet(t("As {name} sees it", { name }), [note, content], { update });
}
