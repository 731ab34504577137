/** Requests to the server. A token travels only in the Authorization header. */

import { t } from "./language.js";

/** The server answered, and said no. Sending the same request again would not help. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{code: string, message: string, details?: {message: string, hint?: string}[]}} error
   */
  constructor(status, error) {
    super(error.message);
    this.status = status;
    this.code = error.code;
    // The hint of a refusal by the rules names the threshold that was missed. Other hints are meant for programs.
    const details = (error.details ?? []).map((it) =>
      it.message === error.message && status === 409 ? it.hint : it.message,
    );
    this.details = details.filter((it) => it && !error.message.includes(it));
  }
}

/** What to tell a person about a request that failed. @param {unknown} error */
export function reasonFor(error) {
  if (error instanceof Refusal) return [error.message, ...error.details.slice(0, 3)].join(" ");
  return t("The server cannot be reached.");
}

/**
 * The `data` of a reply. Any error other than a `Refusal` means that the request may or may not have arrived.
 * @param {string} token @param {string} path
 * @param {{body?: object, method?: string, seconds?: number}} [options]
 * @returns {Promise<unknown>}
 */
export async function request(token, path, { body, method = body ? "POST" : "GET", seconds = 20 } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  try {
    const response = await fetch(`api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: body ? JSON.stringify(body) : null,
      cache: "no-store",
      signal: abort.signal,
    });
    if (response.status >= 500 || response.status === 429) throw new Error(`HTTP ${response.status}`);
    const envelope = await response.json();
    if (envelope.ok) return envelope.data;
    throw new Refusal(response.status, envelope.error);
  } finally {
    clearTimeout(timer);
  }
}

/** `crypto.randomUUID` is missing from a page that came over plain HTTP, as it does on a home network. */
export function freshId() {
  return [...crypto.getRandomValues(new Uint8Array(12))].map((it) => it.toString(16).padStart(2, "0")).join("");
}

/** Waits before another try: longer after each failure, but not once the network or the page is back.
 * @param {number} failures @param {number} longest in seconds @returns {Promise<void>} */
export function backOff(failures, longest) {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const done = () => {
      listening.abort();
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(done, Math.min(0.25 * 2 ** failures, longest) * (750 + 250 * Math.random()));
    addEventListener("online", done, { signal: listening.signal });
    document.addEventListener("visibilitychange", done, { signal: listening.signal });
  });
}

/** The replies to a seat's requests, by the request's name.
 * @typedef {{
 *   page: Replies.Screen, "page-form": Replies.Form, "page-lookup": Replies.Findings,
 *   history: Replies.HistoryReply, saves: Replies.SavesReply,
 * }} Answers
 */

/** One seat at one table. */
export class Seat {
  /** @param {string} table @param {string} token */
  constructor(table, token) {
    this.table = table;
    this.token = token;
    this.path = `tables/${encodeURIComponent(table)}`;
  }

  /** The seat that the page's address opens, as `table#TABLE.TOKEN`. */
  static fromAddress() {
    const [, table, token] = /^#([\w-]+)\.([\w.~-]+)$/.exec(location.hash) ?? [];
    return table && token ? new Seat(table, token) : null;
  }

  /**
   * @template {keyof Answers} Name
   * @param {Name} name @param {object} [body]
   */
  async ask(name, body = {}) {
    return /** @type {Answers[Name]} */ (await this.send(name, body));
  }

  /** @param {string} name @param {object} body @param {number} [seconds] */
  send(name, body, seconds = 20) {
    return request(this.token, `${this.path}/${name}`, { body, seconds });
  }
}
