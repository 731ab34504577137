/** A seat's menu: safe words and preferences, going back, the rules of the game, and the language. */

import { choiceRows, row, take } from "./choices.js";
import { button, element, reconcile } from "./dom.js";
import { LANGUAGES, language, setLanguage, t } from "./language.js";
import { openLookup } from "./look_up.js";
import { closeSheet, confirm, openSheet } from "./sheet.js";

/** @param {import("./page.js").Page} page */
export function openMenu(page) {
  const [safety, table] = [element("div", { class: "rows" }), element("div", { class: "rows" })];
  const heading = (/** @type {string} */ text) => ({ key: "/heading", draw: () => element("h3", {}, text) });
  const update = () => {
    const screen = page.screen;
    if (!screen) return;
    const own =
      screen.role === "player"
        ? ["safe_word", "meta"].flatMap((group) => screen.choices.filter((it) => it.group === group))
        : [];
    reconcile(safety, [
      own.length > 0 && heading(t("Your say in the story")),
      ...choiceRows(own, (it) => take(page, it)),
    ]);
    const undo = () => row(t("Take back the last turn"), t("The other players must agree."), () => proposeUndo(page));
    const about = () =>
      row(t("About this game"), "", () =>
        openSheet(screen.table.title, [element("p", { class: "prose" }, screen.about)]),
      );
    reconcile(table, [
      heading(t("At the table")),
      { key: "lookup", draw: () => row(t("Look something up"), "", () => openLookup(page)) },
      screen.role === "player" && { key: "undo", draw: undo },
      screen.about && { key: "about", draw: about },
    ]);
  };
  const languages = Object.entries(LANGUAGES).map(([tag, name]) => {
    const choose = () => {
      page.storage.set("language", tag);
      setLanguage(tag);
      closeSheet();
      page.draw();
      void page.refresh();
    };
    return button(name, choose, {
      lang: tag,
      class: tag === language() && "primary",
      "aria-pressed": String(tag === language()),
    });
  });
  const switcher = element("div", { class: "answers", role: "group", "aria-label": t("Language") }, ...languages);
  openSheet(t("Menu"), [safety, table, switcher], { update });
}

/** @param {import("./page.js").Page} page */
function proposeUndo(page) {
  const label = t("Take back the last turn");
  const send = () => page.outbox.add({ name: "propose", body: { what: "undo" }, label });
  confirm(
    label,
    t("Pauses and boundaries stay, and nobody forgets what they have seen."),
    t("Ask to take it back"),
    send,
  );
}
