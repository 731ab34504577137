/** The story as a seat's stream tells it, and the seat's own requests that are still on their way. */

import { reasonFor } from "./api.js";
import { avatar, cover } from "./art.js";
import { button, byId, element, paragraphs, reconcile } from "./dom.js";
import { listed, t } from "./language.js";
import { inWords, resultsOf } from "./wording.js";

/**
 * @typedef {{event: string, as?: string} & Record<string, unknown>} Proposal
 * @typedef {{from: string, to: string | string[], text: string, turn: number, request_id?: string}} Message
 * @typedef {{id: number} & (
 *   | {event: "change", data: Replies.LogEntry}
 *   | {event: "message", data: Message}
 *   | {event: "narration", data: {to: string, text: string, turn: number, part?: number}}
 *   | {event: "notice", data: {text: string}}
 *   | {event: "offer", data: {event: Proposal}}
 *   | {event: "table", data: Replies.TableInfo}
 *   | {event: "view", data: object}
 * )} TableEvent
 * @typedef {import("./page.js").Page} Page
 * @typedef {import("./dom.js").Item} Item
 */

export class Story {
  /** @type {TableEvent[]} */
  events = [];
  #more = false;
  #following = true;
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    const reading = byId("reading");
    let before = 0;
    reading.addEventListener("scroll", () => {
      if (reading.scrollHeight - reading.scrollTop - reading.clientHeight < 40) this.#follow(true);
      else if (reading.scrollTop < before) this.#follow(false);
      before = reading.scrollTop;
    });
    new ResizeObserver(() => this.#keepUp()).observe(reading);
    byId("latest").addEventListener("click", () => this.toEnd());
  }

  /** Loads the latest events, or else those before the ones that it has. */
  async loadEarlier() {
    const reply = await this.#page.seat.ask("history", { before: this.events[0]?.id });
    const first = this.events[0]?.id ?? Number.POSITIVE_INFINITY;
    this.events.unshift(.../** @type {TableEvent[]} */ (reply.events).filter((it) => it.id < first));
    this.#more = reply.more;
  }

  toEnd() {
    this.#follow(true);
    this.#keepUp();
  }

  /** @param {Replies.Screen} screen */
  draw(screen) {
    const [page, story] = [this.#page, byId("story")];
    const last = story.lastElementChild;
    const earlier = () => button(t("Earlier"), () => this.#showEarlier(), { class: "quiet" });
    reconcile(byId("story-top"), [
      this.#more ? { key: "earlier", draw: earlier } : { key: "cover", draw: () => cover(screen.table.game) },
    ]);
    reconcile(story, storyItems(page, screen, this.events));
    reconcile(byId("unsent"), unsentItems(page, this.events));
    if (!this.#following && story.lastElementChild !== last) byId("latest").hidden = false;
    this.#keepUp();
    // What was there at the start is not read out.
    requestAnimationFrame(() => story.setAttribute("aria-live", "polite"));
  }

  async #showEarlier() {
    const reading = byId("reading");
    try {
      await this.loadEarlier();
    } catch (error) {
      byId("story-top").append(element("p", { class: "problem", role: "alert" }, reasonFor(error)));
      return;
    }
    const fromEnd = reading.scrollHeight - reading.scrollTop;
    byId("story").setAttribute("aria-live", "off");
    this.#page.draw();
    reading.scrollTop = reading.scrollHeight - fromEnd;
  }

  /** @param {boolean} following */
  #follow(following) {
    this.#following = following;
    if (following) byId("latest").hidden = true;
  }

  /** Stays at the end, unless the reader has scrolled back. An opening is read from its start. */
  #keepUp() {
    const begun = byId("story").childElementCount + byId("unsent").childElementCount > 1;
    if (this.#following && begun) byId("reading").scrollTop = byId("reading").scrollHeight;
  }
}

/** @param {Page} page @param {Replies.Screen} screen @param {TableEvent[]} events @returns {Item[]} */
function storyItems(page, screen, events) {
  /** @type {(Item & {turn: number, gone?: boolean})[]} */
  const items = [];
  for (const { id, event, data } of joinedNarration(events)) {
    /** @param {string} part @param {number} turn @param {unknown} shown @param {() => Element} draw */
    const add = (part, turn, shown, draw) => items.push({ key: `${id}/${part}`, turn, data: shown, draw });
    if (event === "narration" && data.text) {
      const reader = screen.role === "gm" && data.to !== "gm" ? page.nameOf(data.to) : "";
      add("prose", data.turn, data.text, () => prose(data.text, reader && t("only to {names}", { names: reader })));
    }
    if (event === "notice") add("notice", -1, "", () => element("p", { class: "aside" }, data.text));
    if (event === "message") add("words", -1, page.nameOf(data.from), () => message(page, screen, data));
    if (event !== "change") continue;
    const lines = data.receipt ?? [];
    if (data.rewind) {
      const from = data.rewind.turn + (data.rewind.by === "undo" || data.rewind.by === "replace" ? 0 : 1);
      for (const item of items) item.gone ||= item.turn >= from;
      add("rewind", -1, "", () => element("p", { class: "aside" }, lines.join(" ")));
      continue;
    }
    const deeds = /** @type {Proposal[]} */ (data.did ?? data.events ?? []);
    // Safe words and other meta events are not taken back with the turn that they followed.
    const turn = deeds.length > 0 && deeds.every((it) => screen.vocabulary.meta.includes(it.event)) ? -1 : data.turn;
    // With no game master, a player's words for a turn are the choice that they made.
    const chosen = screen.table.game_master === "nobody" && typeof data.said === "string" ? data.said : "";
    if (chosen) add("said", turn, "", () => speech(page, screen, screen.table.seat, chosen, "", "deed"));
    for (const [number, deed] of chosen ? [] : deeds.entries()) {
      const [by, text] = [deed.as ?? "gm", inWords(screen.vocabulary, deed)];
      add(`deed${number}`, turn, "", () => speech(page, screen, by, text, "", "deed"));
    }
    const told = typeof data.narration === "string" ? [data.narration] : Object.values(data.narration ?? {});
    for (const [number, text] of [...new Set(told)].entries()) add(`prose${number}`, turn, "", () => prose(text));
    if (lines.length > 0) add("receipt", turn, "", () => receipt(lines));
    if (screen.role === "gm") {
      const results = resultsOf(screen.vocabulary, data);
      if (results.length > 0) add("outcome", turn, "", () => outcome(results));
    }
  }
  return items.map((item) => (item.gone ? takenBack(item) : item));
}

/** A model's narration arrives in numbered parts. An event with no number then replaces them with the final text.
 * @param {TableEvent[]} events */
function joinedNarration(events) {
  /** @type {TableEvent[]} */
  const joined = [];
  /** @type {Map<string, {text: string, turn: number}>} */
  const unfinished = new Map();
  for (const next of events) {
    if (next.event !== "narration") {
      joined.push(next);
      continue;
    }
    const { to, text, turn, part } = next.data;
    let passage = unfinished.get(to);
    if (passage?.turn !== turn || part === 0) {
      const data = { to, text: "", turn };
      joined.push({ ...next, data });
      passage = data;
    }
    passage.text = part === undefined ? text : passage.text + text;
    if (part === undefined) unfinished.delete(to);
    else unfinished.set(to, passage);
  }
  return joined;
}

/** @param {string[]} results */
function outcome(results) {
  const summary = element("summary", {}, t("What came of it ({number})", { number: results.length }));
  return element("details", { class: "outcome" }, summary, receipt(results));
}

/** @param {string} text @param {string} [caption] */
function prose(text, caption) {
  return element(
    "div",
    { class: "prose" },
    caption && element("p", { class: "eyebrow" }, caption),
    ...paragraphs(text),
  );
}

/** @param {string[]} lines */
function receipt(lines) {
  return element("div", { class: "receipt" }, ...lines.map((line) => element("p", { dir: "auto" }, line)));
}

/** @param {Item} item @returns {Item} */
function takenBack(item) {
  const draw = () => element("div", { class: "taken-back" }, unseen(t("Taken back:")), item.draw());
  return { key: item.key, data: [item.data, "taken back"], draw };
}

/** @param {string} text */
function unseen(text) {
  return element("span", { class: "unseen" }, text);
}

/** @param {Page} page @param {Replies.Screen} screen @param {Message} said */
function message(page, screen, said) {
  const to = [said.to].flat();
  const names = listed(to.map((it) => (it === screen.table.seat ? t("you") : page.nameOf(it))));
  const whisper = to.includes("table") ? "" : t("only to {names}", { names });
  if (said.from === "gm") return prose(said.text, whisper);
  const aside = to.includes("table") && screen.table.game_master !== "nobody" ? t("table talk") : "";
  return speech(page, screen, said.from, said.text, to.includes("gm") ? "" : whisper || aside);
}

/** @param {Page} page @param {Replies.Screen} screen @param {string} by @param {string} text @param {string} remark */
function speech(page, screen, by, text, remark, style = "") {
  const mine = by === screen.table.seat;
  const caption = [!mine && page.nameOf(by), remark].filter(Boolean).join(" · ");
  const words = [
    mine && unseen(t("You:")),
    caption && element("small", {}, caption),
    element("p", { dir: "auto" }, text),
  ];
  return element(
    "div",
    { class: `speech ${style} ${mine ? "mine" : ""}` },
    !mine && avatar(page.nameOf(by), page.positionOf(by)),
    element("div", { class: "bubble" }, ...words),
  );
}

/** @param {Page} page @param {TableEvent[]} events @returns {Item[]} */
function unsentItems(page, events) {
  const arrived = new Set(events.slice(-50).map((it) => it.event === "message" && it.data.request_id));
  return page.outbox.entries
    .filter((entry) => !entry.urgent && !entry.accepted && !arrived.has(entry.id))
    .map((entry) => ({
      key: entry.id,
      data: [entry.refusal, entry.failures > 0],
      draw: () => (entry.refusal ? refused(page, entry) : sending(entry)),
    }));
}

/** @param {import("./outbox.js").Entry} entry */
function sending(entry) {
  const state = element("small", {}, entry.failures > 0 ? t("Not sent yet. Trying again…") : t("Sending…"));
  const bubble = element("div", { class: "bubble" }, element("p", { dir: "auto" }, entry.label), state);
  return element("div", { class: "speech mine sending" }, bubble);
}

/** @param {Page} page @param {import("./outbox.js").Entry} entry */
function refused(page, entry) {
  const why = entry.stale ? t("The game has moved on since you chose this.") : entry.refusal;
  const edit = () => {
    page.outbox.discard(entry);
    dispatchEvent(new CustomEvent("edit", { detail: entry }));
  };
  return element(
    "div",
    { class: "ask refused" },
    element("p", { dir: "auto" }, entry.label),
    element("p", { class: "problem" }, why),
    element(
      "div",
      { class: "answers" },
      button(t("Discard"), () => page.outbox.discard(entry)),
      entry.stale && button(t("Send anyway"), () => page.outbox.insist(entry), { class: "primary" }),
      !entry.stale && entry.name === "say" && button(t("Edit"), edit, { class: "primary" }),
    ),
  );
}
