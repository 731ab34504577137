/** How things stand: who is at the table, who can move, and the game's status lines for this seat. */

import { avatar, icon } from "./art.js";
import { button, byId, element, reconcile } from "./dom.js";
import { t } from "./language.js";
import { openSheet } from "./sheet.js";

/** Items of at most this length, such as the cards of a hand, are set side by side. */
const LONGEST_CHIP = 24;

/** @param {import("./page.js").Page} page @param {Replies.Screen} screen */
export function drawStanding(page, screen) {
  const seats = screen.table.players.map((player, position) => {
    const moves = screen.to_move.includes(player.id);
    const remark = player.id === screen.table.seat ? t("you") : player.bot && t("bot");
    const draw = () =>
      element(
        "li",
        { class: moves && "to-move" },
        avatar(player.name, position),
        player.name,
        remark && element("small", {}, remark),
        moves && element("span", { class: "unseen" }, t("can move")),
      );
    return { key: player.id, data: [player, moves], draw };
  });
  reconcile(byId("seats"), seats);
  byId("seats").hidden = seats.length < 2;

  const glance = byId("glance");
  const shown = screen.facts.length > 0 && !page.storage.get("covered", false);
  const parts = () => screen.footer.split(/(?<= ·) /).flatMap((part) => [element("span", {}, part), " "]);
  const heading = () => [element("span", {}, ...parts()), icon("next")];
  const opener = () => button(heading(), () => openStanding(page), { "aria-haspopup": "dialog" });
  glance.className = "glance";
  reconcile(glance, [
    { key: "footer", data: screen.footer, draw: opener },
    shown && { key: "facts", draw: () => element("ul", { class: "facts", tabindex: 0 }) },
  ]);
  if (shown && glance.lastElementChild) reconcile(glance.lastElementChild, screen.facts.map(factItem));
}

/** @param {import("./page.js").Page} page */
function openStanding(page) {
  const lists = element("div", { class: "stack" });
  const change = () => {
    page.storage.set("covered", box.checked || null);
    page.draw();
  };
  const box = element("input", { type: "checkbox", checked: page.storage.get("covered", false), change });
  const option = element("label", { class: "option" }, box, t("Hide these lines from anyone looking over my shoulder"));
  const update = () => page.screen && reconcile(lists, factSections(page.screen));
  openSheet(t("How things stand"), [lists, option], { update });
}

/** @param {Replies.Screen} screen @returns {import("./dom.js").Item[]} */
export function factSections(screen) {
  const titles = {
    remind: t("Reminders"),
    due: t("Coming up"),
    brief: t("Background"),
    own: t("Yours"),
    table: t("At the table"),
  };
  const sections = Object.entries(titles).map(([section, title]) => ({
    title,
    facts: screen.facts.filter((it) => it.section === section),
  }));
  const footer = { key: "footer", data: screen.footer, draw: () => element("p", { class: "muted" }, screen.footer) };
  return [
    footer,
    ...sections
      .filter(({ facts }) => facts.length > 0)
      .map(({ title, facts }) => {
        const list = () => element("ul", { class: "facts" }, ...facts.map(fact));
        const draw = () => element("section", { class: "rows" }, element("h3", {}, title), list());
        return { key: title, data: facts, draw };
      }),
  ];
}

/** @param {Replies.Fact} shown @param {number} position */
function factItem(shown, position) {
  return { key: String(position), data: shown, draw: () => fact(shown) };
}

/** @param {Replies.Fact} shown */
function fact({ label, items, section }) {
  const short = label && items.every((it) => it.length <= LONGEST_CHIP);
  const style = short ? "chip" : items.length > 1 && "item";
  return element(
    "li",
    { class: (section === "own" || section === "remind") && "own", dir: "auto" },
    label && element("span", { class: "name" }, label),
    ...items.flatMap((it) => [" ", element("span", { class: style }, it)]),
  );
}
