/** The host's first view: the tables that are set, and the games that a new one can play. */

import { cover, icon } from "./art.js";
import { button, element } from "./dom.js";
import { language, listed, t } from "./language.js";

/** @param {import("./host.js").Host} host */
export function gamesView(host) {
  const tables = host.tables.map((table) => {
    const when = new Date(table.created).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    const about = element("small", {}, `${listed(Object.values(table.names))} · ${when}`);
    const label = [element("span", {}, table.title, " ", about), icon("next")];
    return button(label, () => host.go({ table: table.table }), { class: "row" });
  });
  const cards = host.offer.games.map((game) => {
    const title = element(
      "h2",
      {},
      button(game.title, () => host.go({ game: game.name })),
    );
    const needs = game.game_masters[0] === "nobody" ? t("No game master needed") : t("Best with a game master");
    const body = [title, element("p", { class: "muted" }, game.about), element("p", { class: "tag" }, needs)];
    return element("li", { class: "card" }, cover(game.name), element("div", { class: "card-body" }, ...body));
  });
  const running = [element("h2", { class: "eyebrow" }, t("Your tables")), ...tables];
  return element(
    "div",
    { class: "page" },
    element(
      "div",
      { class: "heading" },
      element("h1", {}, t("What shall we play?")),
      element("p", { class: "muted" }, t("Pick a game. Your friends join from their own phones.")),
    ),
    tables.length > 0 && element("section", { class: "rows tables" }, ...running),
    element("ul", { class: "games" }, ...cards),
  );
}

/** The top of a view. It has a cover if `game` is given.
 * @param {import("./host.js").Host} host @param {string} game @param {string} title @param {string} about */
export function heading(host, game, title, about) {
  return [
    button([icon("back"), t("All games")], () => host.go({}), { class: "quiet back" }),
    element(
      "div",
      { class: "heading" },
      game && cover(game),
      element("h1", {}, title),
      element("p", { class: "muted" }, about),
    ),
  ];
}
