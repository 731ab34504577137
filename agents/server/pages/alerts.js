/** The Pause button, and the banners beneath it. Pause needs nothing but the page's address, so it works at once. */

import { button, byId, element, reconcile } from "./dom.js";
import { listed, t } from "./language.js";
import { confirm } from "./sheet.js";

/** A safe word that is unconfirmed after this long is said to have not got through. */
const PATIENCE = 1500;

/** @param {import("./page.js").Page} page */
export function listenForPause(page) {
  byId("pause").addEventListener("click", () => {
    const pause = { name: "pause", body: {}, label: "pause", urgent: true };
    // A resume that was sent before this pause may arrive after it, so the pause is repeated once that is over.
    for (const entry of page.outbox.entries.filter((it) => it.name === "resume" && !it.refusal)) {
      entry.followUp = { ...pause, label: "pause again" };
      page.outbox.discard(entry);
    }
    page.outbox.add(pause);
  });
  setInterval(() => page.outbox.entries.some((it) => it.urgent) && drawAlerts(page), 500);
}

/** @param {import("./page.js").Page} page */
export function drawAlerts(page) {
  const table = page.screen?.table;
  const urgent = page.outbox.entries.filter((it) => it.urgent);
  byId("pause").hidden = page.screen?.role === "spectator";
  byId("pause").classList.toggle("held", Boolean(table?.paused) || urgent.some((it) => it.name === "pause"));
  reconcile(byId("alerts"), [
    ...urgent.map((entry) => safeWordBanner(page, entry)),
    table?.paused && pausedBanner(page, table),
    page.connection === "lost" && banner("lost", t("No connection. Trying again. Nothing you wrote is lost.")),
    page.connection === "refused" && banner("refused", t("This link no longer works. Ask the host for a new one.")),
    page.problem && banner("problem", page.problem),
  ]);
}

/** @param {import("./page.js").Page} page @param {import("./outbox.js").Entry} entry */
function safeWordBanner(page, entry) {
  const what = entry.name === "pause" ? t("Pause") : entry.label;
  if (entry.refusal) {
    const text = `${t("“{what}” did not get through. Tell the others yourself.", { what })} ${entry.refusal}`;
    return banner(entry.id, text, "urgent", () => button(t("Close"), () => page.outbox.discard(entry)));
  }
  if (entry.accepted || (!entry.failures && Date.now() - entry.at < PATIENCE)) {
    return banner(entry.id, entry.accepted ? t("“{what}” got through.", { what }) : t("Sending “{what}”…", { what }));
  }
  const text = t("“{what}” has not got through yet. Tell the others yourself. This page keeps trying.", { what });
  return banner(entry.id, text, "urgent");
}

/** @param {import("./page.js").Page} page @param {Replies.TableInfo} table */
function pausedBanner(page, table) {
  const others = table.paused_by.filter((it) => it !== table.seat).map((it) => page.nameOf(it));
  const mine = table.paused_by.includes(table.seat);
  const parts = [
    mine && t("You have paused the game."),
    others.length > 0 && t("{names} paused the game.", { names: listed(others) }),
  ];
  const send = () => page.outbox.add({ name: "resume", body: {}, label: t("Resume") });
  const ask = () => confirm(t("Resume"), t("Go on only if you want to. There is no hurry."), t("Yes, resume"), send);
  const text = parts.filter(Boolean).join(" ") || t("The game is paused.");
  return banner("paused", text, "", mine ? () => button(t("Resume"), ask) : undefined);
}

/** @param {string} key @param {string} text @param {string} [style] @param {() => Element} [control] */
function banner(key, text, style = "", control) {
  const draw = () => element("div", { class: `banner ${style}` }, element("p", {}, text), control?.());
  return { key, data: [text, style], draw };
}
