/** Icons, avatars, and a landscape drawn from a game's name, so that every game has a cover. */

import { element, svg } from "./dom.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  next: "M9 5l7 7-7 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/** A disc with a name's first letter. Seats that are next to each other get hues that are far apart.
 * @param {string} name @param {number} position */
export function avatar(name, position) {
  const word = name.replace(/^the\s+/i, "");
  const made = element("span", { class: "avatar", "aria-hidden": "true" }, ([...word][0] ?? "").toUpperCase());
  made.style.setProperty("--hue", String((25 + position * 137) % 360));
  return made;
}

/** Numbers in [0, 1) that depend only on `seed`. @param {string} seed */
function randomFrom(seed) {
  let state = 1;
  for (const letter of seed) state = (state * 131 + (letter.codePointAt(0) ?? 0)) % 2147483647;
  return () => {
    state = (state * 48271 + 11) % 2147483647;
    return state / 2147483647;
  };
}

/** A night sky over four ridges. The style sheet colours it from `--hue`. @param {string} name */
export function cover(name) {
  const random = randomFrom(name);
  // From teal through violet to red. The hues that are left out make a muddy night.
  const hue = 175 + Math.round(random() * 215);
  const rugged = random() < 0.5;
  const stars = Array.from({ length: 40 }, () =>
    svg("circle", { class: "star", cx: random() * 640, cy: random() * 100, r: 0.4 + random() * 0.9 }),
  );
  const moon = { cx: 200 + random() * 240, cy: 52 + random() * 18 };
  const made = svg(
    "svg",
    { class: "cover", viewBox: "0 0 640 200", preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" },
    ...stars,
    ...[64, 42].map((r) => svg("circle", { class: "halo", ...moon, r })),
    svg("circle", { class: "moon", ...moon, r: 22 }),
    ...[0, 1, 2, 3].map((depth) => svg("path", { class: `ridge-${depth}`, d: ridge(random, depth, rugged) })),
  );
  made.style.setProperty("--hue", String(hue));
  return made;
}

/** @param {() => number} random @param {number} depth @param {boolean} rugged */
function ridge(random, depth, rugged) {
  const level = 104 + depth * 24;
  const swing = (rugged ? 34 : 20) - depth * 5;
  let [x, y, up] = [-40 * random(), level, random() < 0.5];
  let path = `M${x} 200V${y}`;
  while (x < 640) {
    const step = rugged ? 24 + random() * 44 : 70 + random() * 70;
    const next = level + (up ? -1 : 0.5) * swing * (0.3 + 0.7 * random());
    path += rugged ? `L${x + step} ${next}` : `C${x + step / 2} ${y} ${x + step / 2} ${next} ${x + step} ${next}`;
    [x, y, up] = [x + step, next, !up];
  }
  return `${path}V200z`;
}
