/** The host's page. Each view is an entry of the browser's history, so Back and a reload both work. */

import { Refusal, reasonFor, request } from "./api.js";
import { button, byId, element } from "./dom.js";
import { gamesView } from "./host_games.js";
import { invitationsView } from "./host_invitations.js";
import { setupView } from "./host_setup.js";
import { LANGUAGES, language, setLanguage, t } from "./language.js";
import { closeSheet } from "./sheet.js";
import { fitToViewport } from "./viewport.js";

/**
 * @typedef {object} Place Which view is shown, and what has been entered in it.
 * @property {string} [language]
 * @property {string} [game] The game whose table is being set.
 * @property {Record<string, string>} [setup]
 * @property {string} [table] The table whose invitations are shown.
 * @property {Record<string, string>} [tokens] By seat. The server shows a token only once.
 *
 * @typedef {object} Host
 * @property {Place} place
 * @property {Replies.GamesReply} offer
 * @property {Replies.TableListing[]} tables
 * @property {(path: string, options?: Parameters<typeof request>[2]) => Promise<unknown>} ask
 * @property {(place: Place, replace?: boolean) => Promise<void>} go
 * @property {() => void} remember Stores `place` after a change to it.
 */

// A host may choose any token, so the link has it percent-encoded.
const token = location.hash
  .slice(1)
  .replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** @type {Host["ask"]} */
const ask = (path, options) => request(token, path, options);

/** @type {Host["go"]} */
function go(place, replace = false) {
  history[replace ? "replaceState" : "pushState"]({ language: language(), ...place }, "");
  return show(true);
}

let shown = 0;

/** @param {boolean} moved Whether a person asked for this view, so that the focus should follow. */
async function show(moved) {
  /** @type {Place} */
  const place = history.state ?? {};
  const [main, mine] = [byId("main"), ++shown];
  setLanguage(place.language ?? navigator.language);
  const other = language() === "zh" ? "en" : "zh";
  Object.assign(byId("language"), { textContent: LANGUAGES[other], lang: other });
  closeSheet();
  const view = await viewOf(place).catch(failure);
  if (mine !== shown) return;
  main.replaceChildren(view);
  main.scrollTop = 0;
  if (moved) main.focus();
}

/** @param {Place} place */
async function viewOf(place) {
  if (!/^[\x20-\x7e]+$/.test(token)) return locked();
  const [offer, { tables }] = /** @type {[Replies.GamesReply, Replies.TablesReply]} */ (
    await Promise.all([ask(`games?language=${language()}`, { seconds: 120 }), ask("tables")])
  );
  /** @type {Host} */
  const host = { place, offer, tables, ask, go, remember: () => history.replaceState(place, "") };
  const table = tables.find((it) => it.table === place.table);
  const game = offer.games.find((it) => it.name === place.game);
  if (table) return invitationsView(host, table);
  return game ? setupView(host, game) : gamesView(host);
}

/** @param {unknown} error */
function failure(error) {
  if (error instanceof Refusal && (error.status === 401 || error.status === 403)) return locked();
  const again = button(t("Try again"), () => show(true), { class: "primary" });
  return element("div", { class: "page narrow" }, element("h1", {}, reasonFor(error)), again);
}

function locked() {
  return element(
    "div",
    { class: "page narrow" },
    element("h1", {}, t("This page is the host's")),
    element("p", {}, t("To host, open the whole link that the server printed when it started.")),
    element("p", {}, t("To play, ask the host for the link or the QR code of your seat.")),
  );
}

fitToViewport();
addEventListener("popstate", () => show(true));
addEventListener("hashchange", () => location.reload());
byId("language").addEventListener("click", () => go({ ...history.state, language: byId("language").lang }, true));
void show(false);
