/** Searching the people, places, things and lore that a seat knows of. */

import { reasonFor } from "./api.js";
import { element, setText } from "./dom.js";
import { t } from "./language.js";
import { openSheet } from "./sheet.js";

/** @param {import("./page.js").Page} page */
export function openLookup(page) {
  const [list, note] = [element("div", { class: "rows tall" }), element("p", { class: "muted", role: "status" })];
  let [asked, timer] = [0, 0];
  const search = async () => {
    const mine = ++asked;
    try {
      const { findings } = await page.seat.ask("page-lookup", { query: box.value, language: page.language });
      if (mine !== asked) return;
      setText(note, findings.length > 0 ? "" : t("Nothing that you know of matches."));
      list.replaceChildren(...findings.map((it) => finding(it, findings.length === 1)));
    } catch (error) {
      setText(note, reasonFor(error));
    }
  };
  const input = () => {
    clearTimeout(timer);
    timer = setTimeout(search, 250);
  };
  const label = t("A person, a place or a word");
  const box = element("input", { type: "search", maxlength: 200, "aria-label": label, placeholder: label, input });
  openSheet(t("Look something up"), [box, note, list]);
  void search();
}

/** @param {Replies.Finding} found @param {boolean} open */
function finding({ name, kind, lines }, open) {
  const list = element("ul", { class: "facts" }, ...lines.map((line) => element("li", { dir: "auto" }, line)));
  return element(
    "details",
    { class: "finding", open },
    element("summary", {}, name, " ", element("small", {}, kind)),
    list,
  );
}
