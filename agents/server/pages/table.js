/** A seat's page: a player's, the game master's or a spectator's. */

import { drawAlerts, listenForPause } from "./alerts.js";
import { backOff, Refusal, Seat } from "./api.js";
import { take } from "./choices.js";
import { drawComposer, listenToComposer } from "./composer.js";
import { drawDock, listenToDock } from "./dock.js";
import { byId, element, setText } from "./dom.js";
import { openEvent } from "./game_master.js";
import { setLanguage, t } from "./language.js";
import { openMenu } from "./menu.js";
import { Page } from "./page.js";
import { updateSheet } from "./sheet.js";
import { drawStanding } from "./standing.js";
import { Story } from "./story.js";
import { follow } from "./stream.js";
import { fitToViewport } from "./viewport.js";

/** @param {Seat} seat */
async function open(seat) {
  const page = new Page(seat, () => draw(page, story));
  const story = new Story(page);
  setLanguage(page.language ?? navigator.language);
  listenForPause(page);
  listenToDock(page);
  listenToComposer(page, () => story.toEnd());
  byId("menu").addEventListener("click", () => openMenu(page));
  for (const id of ["moves", "openings"]) byId(id).addEventListener("click", () => story.toEnd());
  page.outbox.flush();
  page.draw();

  // The screen is loaded after the story, so whatever changes after that is on the stream.
  await loadStory(page, story);
  await page.refresh();
  reopenForm(page);
  await follow(seat, story.events.at(-1)?.id ?? 0, {
    event: (event) => {
      story.events.push(event);
      if (event.event === "table") page.takeTable(event.data, event.id);
      page.draw();
      // After a backup is restored the numbers start lower, and the stream's screens would all seem outdated.
      if (event.event === "view") void page.refresh();
    },
    language: () => page.language,
    screen: (screen, language) => page.take(screen, language),
    connected: (is) => {
      page.connection = is ? "connected" : "lost";
      page.draw();
    },
  });
  page.connection = "refused";
  page.draw();
}

/** @param {Page} page @param {Story} story */
async function loadStory(page, story) {
  for (let failures = 0; ; failures += 1) {
    try {
      return await story.loadEarlier();
    } catch (error) {
      if (error instanceof Refusal) return;
      page.connection = "lost";
      page.draw();
      await backOff(failures, 5);
    }
  }
}

/** @param {Page} page @param {Story} story */
function draw(page, story) {
  drawAlerts(page);
  const screen = page.screen;
  if (!screen) return;
  const { seat } = screen.table;
  const role = screen.role === "spectator" ? t("You are watching") : t("You are {name}", { name: page.nameOf(seat) });
  setText(byId("title"), screen.table.title);
  setText(byId("subtitle"), screen.role === "gm" ? t("You are the game master") : role);
  document.body.classList.toggle("story-game", screen.is_story);
  drawStanding(page, screen);
  drawDock(page, screen, story.events);
  drawComposer(page, screen);
  story.draw(screen);
  updateSheet();
}

/** @param {Page} page */
function reopenForm(page) {
  const choice = page.screen?.choices.find((it) => it.id === page.storage.get("open", ""));
  if (choice && page.screen?.role === "gm") openEvent(page, choice);
  else if (choice?.questions?.length) take(page, choice);
}

fitToViewport();
addEventListener("hashchange", () => location.reload());
const seat = Seat.fromAddress();
if (seat) void open(seat);
else {
  setLanguage(navigator.language);
  for (const id of ["menu", "pause"]) byId(id).hidden = true;
  byId("main").replaceChildren(element("p", { class: "cue" }, t("This link is incomplete. Ask the host for yours.")));
}
