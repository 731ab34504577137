/** Requests that change the game. Each is stored, and sent with the same request id until the server answers. */

import { backOff, freshId, Refusal, reasonFor } from "./api.js";

/** A move that meets a newer revision within this time was made on what the player could see, and is sent anyway. */
const STILL_FRESH = 10_000;

/**
 * @typedef {object} Message
 * @property {string} name The request's name.
 * @property {Record<string, unknown>} body
 * @property {string} label What the person is told is being sent.
 * @property {boolean} [urgent] A safe word. It waits for nothing, and is tried again more often.
 * @property {boolean} [exact] It is never sent on a newer revision unless the person says so.
 * @property {Message} [followUp] Sent once this one is no longer on its way.
 * @property {string} [draft] The name of the stored draft that it came from, which is dropped once it is accepted.
 */

/**
 * @typedef {Message & {id: string, at: number, failures: number, accepted?: boolean, refusal?: string, stale?: boolean}} Entry
 */

export class Outbox {
  /** @type {Entry[]} */
  entries;
  /** @type {Set<string>} */
  #sending = new Set();
  #seat;
  #storage;
  #on;

  /**
   * @param {import("./api.js").Seat} seat @param {import("./storage.js").SeatStorage} storage
   * @param {{change: () => void, answered: () => Promise<void>, revision: () => number | undefined}} on
   *   An entry stays listed until `answered` is done.
   */
  constructor(seat, storage, on) {
    this.#seat = seat;
    this.#storage = storage;
    this.#on = on;
    this.entries = /** @type {Entry[]} */ (storage.all("outbox/")).sort((one, other) => one.at - other.at);
  }

  /** A move that is already on its way is not added again. @param {Message} message */
  add(message) {
    const same = this.entries.filter((it) => it.name === message.name && it.label === message.label);
    if (message.name !== "say" && same.some((it) => !it.refusal && !it.accepted)) return;
    for (const old of same.filter((it) => it.refusal)) this.discard(old);
    const entry = { ...message, id: freshId(), at: Date.now(), failures: 0 };
    this.entries.push(entry);
    this.#store(entry);
    this.flush();
  }

  /** @param {Entry} entry */
  discard(entry) {
    this.entries = this.entries.filter((it) => it !== entry);
    this.#storage.set(`outbox/${entry.id}`, null);
    this.#on.change();
  }

  /** Sends a move that was refused as stale, whatever the revision is now. @param {Entry} entry */
  insist(entry) {
    // Only a player's choice may leave the revision out.
    const revision = entry.name === "choose" ? undefined : this.#on.revision();
    const body = { ...entry.body, revision, request_id: `${entry.id}-again` };
    Object.assign(entry, { body, refusal: undefined, stale: false });
    this.#store(entry);
    this.flush();
  }

  /** Starts to send every urgent entry, and the first of the others. */
  flush() {
    const waiting = this.entries.filter((it) => !it.refusal);
    for (const entry of [...waiting.filter((it) => it.urgent), ...waiting.filter((it) => !it.urgent).slice(0, 1)]) {
      if (!this.#sending.has(entry.id)) void this.#deliver(entry);
    }
  }

  /** @param {Entry} entry */
  async #deliver(entry) {
    this.#sending.add(entry.id);
    const refusal = await this.#answerTo(entry);
    if (refusal) {
      const stale = refusal.code === "STALE_REVISION";
      const fresh = stale && !entry.exact && Date.now() - entry.at < STILL_FRESH;
      if (stale) await this.#on.answered();
      Object.assign(entry, { refusal: reasonFor(refusal), stale });
      if (fresh) this.insist(entry);
      else this.#store(entry);
    } else {
      this.#storage.set(`outbox/${entry.id}`, null);
      if (entry.draft) this.#storage.set(entry.draft, null);
      entry.accepted = true;
      this.#on.change();
      await this.#on.answered();
      this.discard(entry);
    }
    this.#sending.delete(entry.id);
    if (entry.followUp) this.add(entry.followUp);
    this.flush();
  }

  /** @param {Entry} entry @returns {Promise<Refusal | null>} */
  async #answerTo(entry) {
    while (this.entries.includes(entry)) {
      try {
        await this.#seat.send(entry.name, { request_id: entry.id, ...entry.body }, entry.urgent ? 4 : 20);
        return null;
      } catch (error) {
        if (error instanceof Refusal) return error;
        entry.failures += 1;
        this.#store(entry);
        await backOff(entry.failures - 1, entry.urgent ? 1 : 5);
      }
    }
    return null;
  }

  /** @param {Entry} entry */
  #store(entry) {
    if (this.entries.includes(entry)) this.#storage.set(`outbox/${entry.id}`, entry);
    this.#on.change();
  }
}
