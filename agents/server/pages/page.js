/** What the parts of a seat's page share: the latest screen, the outbox and the stored drafts. */

import { backOff, Refusal, reasonFor } from "./api.js";
import { setLanguage, t } from "./language.js";
import { Outbox } from "./outbox.js";
import { SeatStorage } from "./storage.js";

export class Page {
  /** @type {Replies.Screen | null} */
  screen = null;
  /** @type {"connecting" | "connected" | "lost" | "refused"} */
  connection = "connecting";
  /** Why the server will not give this seat a screen. */
  problem = "";
  /** @type {Promise<void>} */
  #loading = Promise.resolve();
  #queued = false;
  /** How often the stream has changed `screen`. */
  #pushes = 0;

  /** @param {import("./api.js").Seat} seat @param {() => void} draw Brings everything on the page up to date. */
  constructor(seat, draw) {
    this.seat = seat;
    this.draw = draw;
    this.storage = new SeatStorage(seat);
    this.outbox = new Outbox(seat, this.storage, {
      change: draw,
      answered: () => this.refresh(),
      revision: () => this.screen?.revision,
    });
  }

  /** The language that this person chose. Without one, the server answers in the table's. */
  get language() {
    return this.storage.get("language", "") || undefined;
  }

  /** Loads the screen again. Calls that come during a load share the one load that follows it. */
  refresh() {
    if (!this.#queued) {
      this.#queued = true;
      this.#loading = this.#loading.then(() => this.#load());
    }
    return this.#loading;
  }

  /**
   * Takes a screen from the stream, which has none if the server could not make it.
   * @param {Replies.Screen | null} screen @param {string | undefined} language The one that the stream asked for.
   */
  take(screen, language) {
    if (!screen || language !== this.language) void this.refresh();
    else if (!this.#isOutdated(screen)) {
      this.#pushes += 1;
      this.#show(screen);
      this.draw();
    }
  }

  /** Shows a pause without waiting for the next screen. @param {Replies.TableInfo} table @param {number} id */
  takeTable(table, id) {
    if (!this.screen || id <= this.screen.last_event) return;
    this.#pushes += 1;
    this.screen = { ...this.screen, table, last_event: id };
  }

  /** @param {Replies.Screen} screen */
  #isOutdated(screen) {
    const shown = this.screen;
    return !!shown && (screen.last_event - shown.last_event || screen.revision - shown.revision) < 0;
  }

  /** @param {Replies.Screen} screen */
  #show(screen) {
    this.screen = screen;
    this.problem = "";
    setLanguage(this.language ?? screen.table.language);
  }

  async #load() {
    this.#queued = false;
    for (let failures = 0; ; failures += 1) {
      try {
        const pushes = this.#pushes;
        const screen = await this.seat.ask("page", { language: this.language });
        if (pushes === this.#pushes || !this.#isOutdated(screen)) this.#show(screen);
        break;
      } catch (error) {
        if (error instanceof Refusal) {
          if (error.status === 401) this.connection = "refused";
          else this.problem = error.message;
          break;
        }
        if (!this.screen) this.connection = "lost";
        else if (failures > 2 && this.connection === "connected") this.problem = reasonFor(error);
        this.draw();
        await backOff(failures, 5);
      }
    }
    this.draw();
  }

  /** What this seat calls another. @param {string} seat */
  nameOf(seat) {
    if (seat === "gm") return t("Game master");
    if (seat === "public") return t("Spectator");
    return this.screen?.table.players.find((it) => it.id === seat)?.name ?? seat;
  }

  /** @param {string} seat */
  positionOf(seat) {
    return this.screen?.table.players.findIndex((it) => it.id === seat) ?? 0;
  }
}
