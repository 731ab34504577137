/** Follows a seat's server-sent events. `EventSource` cannot send a header, so this reads them with `fetch`. */

import { backOff } from "./api.js";

/** The server sends a comment every 15 seconds, so a longer silence is a connection that died unnoticed. */
const LONGEST_SILENCE = 25_000;

/**
 * Delivers each event after `lastId` once and in order, over as many connections as it takes.
 * It returns only when the server no longer accepts the token.
 * @param {import("./api.js").Seat} seat @param {number} lastId
 * @param {object} on
 * @param {(event: import("./story.js").TableEvent) => void} on.event
 * @param {(is: boolean) => void} on.connected
 * @param {() => string | undefined} on.language The language for the screens of the next connection.
 * @param {(screen: Replies.Screen | null, language: string | undefined) => void} on.screen
 */
export async function follow(seat, lastId, on) {
  for (let failures = 0; ; failures += 1) {
    const abort = new AbortController();
    let [heard, resting] = [Date.now(), false];
    const watchdog = setInterval(() => {
      // A browser allows six connections to one server. Tabs in the background must leave some free for a pause.
      resting = document.hidden && failures === 0;
      if (resting || Date.now() - heard > LONGEST_SILENCE) abort.abort();
    }, 1000);
    addEventListener("offline", () => abort.abort(), { signal: abort.signal });
    try {
      const language = on.language();
      const headers = {
        Authorization: `Bearer ${seat.token}`,
        "Last-Event-ID": String(lastId),
        "Page-Language": language ?? "*",
      };
      const response = await fetch(`api/${seat.path}/stream`, { headers, cache: "no-store", signal: abort.signal });
      if (response.status === 401) return;
      if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
      failures = 0;
      on.connected(true);
      for await (const fields of messages(response.body)) {
        heard = Date.now();
        if (fields.data === undefined) continue;
        lastId = Number(fields.id ?? lastId);
        if (fields.event === "page") on.screen(JSON.parse(fields.data), language);
        else on.event(/** @type {never} */ ({ id: lastId, event: fields.event, data: JSON.parse(fields.data) }));
      }
    } catch {
      // Every failure has the same remedy, which is to connect again.
    } finally {
      clearInterval(watchdog);
      abort.abort();
    }
    if (!resting) on.connected(false);
    await (resting && document.hidden ? backOff(6, 10) : backOff(failures, 5));
  }
}

/** The fields of each message. A comment gives a message with none. @param {ReadableStream<Uint8Array>} body */
async function* messages(body) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unread + decoder.decode(chunk.value, { stream: true })).split(/\r?\n\r?\n/);
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      /** @type {Partial<Record<string, string>>} */
      const fields = {};
      for (const line of block.split(/\r?\n/)) {
        const [, name, value] = /^(\w+): ?(.*)$/s.exec(line) ?? [];
        if (name) fields[name] = name === "data" && fields.data ? `${fields.data}\n${value}` : value;
      }
      yield fields;
    }
  }
}
