/** Setting a table: the world, the way to play it, the game master and the language. */

import { freshId, reasonFor } from "./api.js";
import { element, reconcile, setText } from "./dom.js";
import { heading } from "./host_games.js";
import { language, t } from "./language.js";

/** @typedef {{value: string, label: string, about?: string | undefined}} Option */

/** @param {import("./host.js").Host} host @param {Replies.GameListing} game */
export function setupView(host, game) {
  host.place.setup ??= { request_id: freshId() };
  const entered = host.place.setup;
  const [groups, problem] = [element("div", { class: "stack" }), element("p", { class: "problem", role: "alert" })];
  /** @type {Record<string, string | undefined>} */
  const chosen = {};

  /** One question, which is not shown if it has only one answer.
   * @param {string} name @param {string} legend @param {Option[]} options @param {string} [preferred] */
  const group = (name, legend, options, preferred) => {
    const wanted = [entered[name], preferred, options[0]?.value];
    chosen[name] = wanted.find((value) => options.some((it) => it.value === value));
    const radio = (/** @type {Option} */ { value, label, about }) => {
      const change = () => {
        Object.assign(entered, { [name]: value, request_id: freshId() });
        host.remember();
        update();
      };
      const input = element("input", { type: "radio", name, checked: value === chosen[name], change });
      return element(
        "label",
        { class: "option" },
        input,
        element("span", {}, label, " ", about && element("small", {}, about)),
      );
    };
    const style = options.some((it) => (it.about ?? "").length > 30) ? "options stacked" : "options even";
    const list = () => element("div", { class: style }, ...options.map(radio));
    const draw = () => element("fieldset", {}, element("legend", {}, legend), list());
    return options.length > 1 && { key: name, data: options, draw };
  };

  const update = () => {
    const worlds = game.worlds.map((it) => ({ value: it.name, label: it.title ?? it.name, about: it.summary }));
    const world = group("world", t("Which world?"), worlds);
    const modes = Object.entries(game.worlds.find((it) => it.name === chosen.world)?.modes ?? {});
    reconcile(groups, [
      world,
      group(
        "mode",
        t("How will you play?"),
        modes.map(([value, it]) => ({ value, label: it.title || value, about: it.summary })),
      ),
      group("game_master", t("Who is the game master?"), game.game_masters.map(gameMasterOption)),
      group("language", t("Language"), game.languages.map(languageOption), language()),
    ]);
  };

  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (start.getAttribute("aria-disabled")) return;
    start.setAttribute("aria-disabled", "true");
    setText(problem, "");
    try {
      const body = { game: game.name, ...chosen, request_id: entered.request_id };
      const made = /** @type {Replies.NewTableReply} */ (await host.ask("tables", { body, seconds: 120 }));
      await host.go({ table: made.table, tokens: { ...made.seats, gm: made.gm, public: made.spectator } }, true);
    } catch (error) {
      setText(problem, reasonFor(error));
      start.removeAttribute("aria-disabled");
    }
  };

  update();
  const start = element("button", { type: "submit", class: "primary" }, t("Set the table"));
  const form = element("form", { class: "stack", submit }, groups, problem, start);
  return element("div", { class: "page narrow" }, ...heading(host, game.name, game.title, game.about), form);
}

/** @param {Replies.TableListing["game_master"]} value @returns {Option} */
function gameMasterOption(value) {
  const options = {
    nobody: { label: t("Nobody"), about: t("The rules run the game, and you play with buttons.") },
    model: { label: t("A language model"), about: t("You write what you do. It tells the story, within the rules.") },
    person: { label: t("One of us"), about: t("That person gets a screen with every secret, and tells the story.") },
  };
  return { value, ...options[value] };
}

/** @param {string} value @returns {Option} */
function languageOption(value) {
  try {
    return { value, label: new Intl.DisplayNames(value, { type: "language" }).of(value) ?? value };
  } catch {
    return { value, label: value }; // A game may name a language by a tag that the browser does not accept.
  }
}
