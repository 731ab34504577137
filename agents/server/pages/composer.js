/** The box for free text. Its draft is stored at every keystroke. */

import { byId, element, reconcile } from "./dom.js";
import { t } from "./language.js";

const words = /** @type {HTMLTextAreaElement} */ (byId("words"));
const audience = /** @type {HTMLSelectElement} */ (byId("audience"));
const composer = /** @type {HTMLFormElement} */ (byId("composer"));

/** @param {import("./page.js").Page} page @param {() => void} sent */
export function listenToComposer(page, sent) {
  const write = (/** @type {string} */ text) => {
    if (words.value !== text) words.value = text;
    page.storage.set("words", text || null);
    fit();
  };
  write(page.storage.get("words", ""));
  words.addEventListener("input", () => write(words.value));
  words.addEventListener("keydown", (event) => {
    // Enter also picks a character in a Chinese input method. Safari reports that only by the key code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    composer.requestSubmit();
  });
  audience.addEventListener("change", () => {
    page.storage.set("audience", audience.value);
    page.draw();
  });
  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = words.value.trim();
    if (!text) return;
    page.outbox.add({ name: "say", body: { text, to: audience.value }, label: text });
    write("");
    sent();
  });
  addEventListener("edit", (event) => {
    if (event instanceof CustomEvent) write([event.detail.label, words.value].filter(Boolean).join("\n"));
    words.focus();
  });
}

/** @param {import("./page.js").Page} page @param {Replies.Screen} screen */
export function drawComposer(page, screen) {
  const first = composer.hidden;
  const audiences = audiencesOf(screen);
  const alone = screen.table.game_master === "nobody" && screen.table.players.length < 2;
  composer.hidden = screen.role === "spectator" || alone;
  audience.hidden = audiences.length < 2;
  reconcile(
    audience,
    audiences.map(({ id, name }) => ({ key: id, data: name, draw: () => element("option", { value: id }, name) })),
  );
  const chosen = audiences.find((it) => it.id === page.storage.get("audience", "")) ?? audiences[0];
  if (audience.value !== chosen?.id) audience.value = chosen?.id ?? "";
  words.placeholder = chosen?.prompt ?? "";
  if (first) fit();
}

/** @param {Replies.Screen} screen */
function audiencesOf({ role, table }) {
  if (role === "gm") {
    const players = table.players.map(({ id, name }) => ({ id, name, prompt: t("Tell only {name}…", { name }) }));
    return [{ id: "table", name: t("To all"), prompt: t("Tell the story…") }, ...players];
  }
  const talk = { id: "table", name: t("Chat"), prompt: t("Talk to the table…") };
  const story = { id: "gm", name: t("Story"), prompt: t("What do you do?") };
  if (table.game_master === "nobody") return [talk];
  return table.players.length > 1 ? [story, talk] : [story];
}

function fit() {
  words.style.height = "";
  if (words.value && words.scrollHeight) words.style.height = `${words.scrollHeight + 2}px`;
}
