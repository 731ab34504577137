/** Events and their results in words. */

import { listed, t } from "./language.js";

/** Such as "Vote: aye". @param {Replies.Vocabulary} vocabulary @param {import("./story.js").Proposal} proposal */
export function inWords(vocabulary, { event, as: _, ...given }) {
  const values = Object.values(given).map((value) => (value === null ? "" : worded(vocabulary, value)));
  return labelled(vocabulary.events[event] ?? event, values);
}

/** @param {string} name @param {string[]} values */
export function labelled(name, values) {
  const value = values.filter(Boolean).join(" · ");
  return value ? t("{name}: {value}", { name, value }) : name;
}

/** The rolls, reveals and changes of a turn, for the game master, whose log has no receipts.
 * @param {Replies.Vocabulary} vocabulary @param {Replies.LogEntry} entry */
export function resultsOf(vocabulary, { rolls = [], told = [], changes = [] }) {
  const word = (/** @type {unknown} */ value) => worded(vocabulary, value ?? "—");
  const place = (/** @type {string} */ name) => name.split(".").map(word).join(" · ").replaceAll("_", " ");
  return [
    ...rolls.map((it) => t("Rolled {name}: {value}", { name: place(it.roll), value: word(it.result) })),
    ...told.map(({ to, value }) =>
      labelled(to === "everyone" ? t("To all") : t("To {names}", { names: word(to) }), [word(value)]),
    ),
    ...changes.map((it) => {
      if ("appeared" in it) return `+ ${word(it.appeared)}`;
      return "vanished" in it
        ? `− ${word(it.vanished)}`
        : labelled(place(it.place), [`${word(it.from)} → ${word(it.to)}`]);
    }),
  ];
}

/** @param {Replies.Vocabulary} vocabulary @param {unknown} value @returns {string} */
function worded(vocabulary, value) {
  if (Array.isArray(value)) return listed(value.map((it) => worded(vocabulary, it)));
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  return String(Object.hasOwn(vocabulary.values, String(value)) ? vocabulary.values[String(value)] : value);
}
