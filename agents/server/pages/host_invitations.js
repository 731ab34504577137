/** A table's invitations. A link opens a seat and its secrets, so only one QR code is on show at a time. */

import { reasonFor } from "./api.js";
import { avatar, icon } from "./art.js";
import { button, byId, element, present, setText } from "./dom.js";
import { heading } from "./host_games.js";
import { t } from "./language.js";
import { confirm } from "./sheet.js";

/** @typedef {import("./host.js").Host} Host */

/** @param {Host} host @param {Replies.TableListing} table */
export function invitationsView(host, table) {
  const seats = Object.entries(table.names);
  if (table.game_master === "person") seats.unshift(["gm", t("Game master")]);
  seats.push(["public", t("Spectator")]);
  const cards = seats.map(([seat, name]) => invitation(host, table, seat, name));
  for (const card of cards) {
    card.addEventListener("toggle", () => {
      for (const other of cards) if (card.open && other !== card) other.open = false;
    });
  }
  cards[0]?.setAttribute("open", "");
  const remove = () =>
    attempt(() => host.ask(`tables/${table.table}`, { method: "DELETE" }).then(() => host.go({}, true)));
  const ask = () =>
    confirm(t("Close the table"), t("Every link stops working, for good."), t("Close the table"), remove);
  const about = t("Give each friend their own seat's code or link. Whoever has it sees that seat's secrets.");
  return element(
    "div",
    { class: "page narrow" },
    ...heading(host, "", table.title, about),
    isLoopback(baseOf(host)) && loopbackWarning(),
    element("div", { class: "rows" }, ...cards),
    button(t("Close the table"), ask, { class: "quiet danger" }),
  );
}

/** The address that the links start with: this page's, unless that reaches only this computer. @param {Host} host */
function baseOf(host) {
  const here = new URL(".", location.href);
  const { public_url } = host.offer;
  return public_url && isLoopback(here) ? new URL(public_url.replace(/\/?$/, "/")) : here;
}

/** @param {URL} url */
function isLoopback(url) {
  return /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.*\.)?localhost)$/.test(url.hostname);
}

function loopbackWarning() {
  return element(
    "div",
    { class: "warning", role: "note" },
    element("strong", {}, t("Phones cannot open these links.")),
    element("p", {}, t("They work only on this computer. For friends on your network, start the server like this:")),
    element("code", {}, "lorelaw serve --host 0.0.0.0"),
  );
}

/** Shows a failure above the page. @param {() => Promise<unknown>} work */
async function attempt(work) {
  byId("alerts").replaceChildren();
  try {
    await work();
  } catch (error) {
    const close = button(t("Close"), () => byId("alerts").replaceChildren());
    byId("alerts").append(element("div", { class: "banner urgent" }, element("p", {}, reasonFor(error)), close));
  }
}

/** @param {Host} host @param {Replies.TableListing} table @param {string} seat @param {string} name */
function invitation(host, table, seat, name) {
  const [state, link] = [element("small", {}), element("div", { class: "rows" })];
  const renew = () =>
    attempt(async () => {
      const made = /** @type {Replies.TokenReply} */ (
        await host.ask(`tables/${table.table}/tokens`, { body: { seat } })
      );
      host.place.tokens = { ...host.place.tokens, [seat]: made.token };
      host.remember();
      update();
    });
  const askToRenew = () =>
    confirm(t("Make a new link"), t("The old link to this seat stops working."), t("Make a new link"), renew);
  const update = () => {
    const token = host.place.tokens?.[seat];
    box.checked = table.bots.includes(seat);
    setText(state, box.checked ? t("bot") : "");
    link.hidden = box.checked;
    const lost = element(
      "p",
      { class: "muted" },
      t("The server does not keep links. The one that you gave out still works."),
    );
    const parts = token && card.open ? linkParts(host, `table#${table.table}.${token}`, name) : [!token && lost];
    link.replaceChildren(...present([...parts, button(t("Make a new link"), askToRenew, { class: "quiet" })]));
  };
  const change = () =>
    attempt(async () => {
      const before = table.bots;
      table.bots = box.checked ? [...before, seat] : before.filter((it) => it !== seat);
      try {
        await host.ask(`tables/${table.table}/seating`, { body: { bots: table.bots } });
      } catch (error) {
        table.bots = before;
        throw error;
      } finally {
        update();
      }
    });
  const box = element("input", { type: "checkbox", change });
  const tactics = host.offer.games.find((it) => it.name === table.game)?.bots;
  const bots = seat in table.names && Object.keys(table.names).length > 1;
  const caveat = !tactics && element("small", {}, t("This game has no tactics for bots, so it moves at random."));
  const face = avatar(name, Object.keys(table.names).indexOf(seat));
  const card = element(
    "details",
    { class: "card", toggle: update },
    element("summary", {}, face, element("span", { class: "who" }, name), state, icon("next")),
    element(
      "div",
      { class: "card-body" },
      link,
      bots && element("label", { class: "option" }, box, element("span", {}, t("A bot plays this seat"), " ", caveat)),
    ),
  );
  update();
  return card;
}

/** @param {Host} host @param {string} path @param {string} name */
function linkParts(host, path, name) {
  const text = new URL(path, baseOf(host)).href;
  const code = element("img", { class: "code", alt: t("QR code of the link for {name}", { name }) });
  void attempt(async () => {
    code.src = /** @type {Replies.QrReply} */ (await host.ask("qr", { body: { text } })).image;
  });
  const box = element("input", { readonly: true, value: text, "aria-label": t("Link for {name}", { name }) });
  const copied = element("span", { role: "status" }, t("Copy"));
  const copy = async () => {
    box.select();
    // A page that came over plain HTTP has no `navigator.clipboard`.
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
    setText(copied, t("Copied"));
  };
  return [
    code,
    element("div", { class: "inline" }, box, button(copied, copy, { "aria-label": t("Copy") })),
    element(
      "a",
      { class: "button primary", href: path, target: "_blank", rel: "noreferrer" },
      t("Open on this device"),
    ),
  ];
}
