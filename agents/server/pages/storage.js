/** What a seat keeps across a reload: drafts, and requests that are not yet confirmed. It never holds a token. */

const PREFIX = "lorelaw/";
const KEPT_FOR = 7 * 24 * 60 * 60 * 1000;

/** If the browser refuses to store anything, the values last as long as the page. */
export class SeatStorage {
  /** @type {Map<string, unknown>} */
  #unstored = new Map();
  #prefix;

  /** @param {import("./api.js").Seat} seat */
  constructor(seat) {
    // Several seats may share a browser. A short checksum tells them apart, and is too short to give the token away.
    const checksum = [...seat.token].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, 0);
    this.#prefix = `${PREFIX}${seat.table}/${checksum}/`;
    for (const [key, entry] of stored(PREFIX)) if (Date.now() - entry.at > KEPT_FOR) localStorage.removeItem(key);
  }

  /** @template Value @param {string} name @param {Value} otherwise @returns {Value} */
  get(name, otherwise) {
    const key = this.#prefix + name;
    return /** @type {Value} */ (this.#unstored.get(key) ?? stored(key).get(key)?.value ?? otherwise);
  }

  /** The values whose names start with `folder`. @param {string} folder */
  all(folder) {
    return [...stored(this.#prefix + folder).values()].map((entry) => entry.value);
  }

  /** `null` removes the value. @param {string} name @param {unknown} value */
  set(name, value) {
    const key = this.#prefix + name;
    this.#unstored.delete(key);
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify({ at: Date.now(), value }));
    } catch {
      this.#unstored.set(key, value);
    }
  }
}

/** @param {string} prefix @returns {Map<string, {at: number, value: unknown}>} */
function stored(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return new Map(keys.map((key) => [key, JSON.parse(localStorage.getItem(key) ?? "")]));
  } catch {
    return new Map();
  }
}
