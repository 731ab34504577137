/** The pages' own words. A phrase is written in English, and the type checker fails if `zh.js` lacks it. */

import { ZH } from "./zh.js";

export const LANGUAGES = { en: "English", zh: "中文" };

/** @typedef {keyof typeof ZH} Phrase */

/** @param {Phrase} english @param {Record<string, string | number>} [values] */
export function t(english, values = {}) {
  const template = language() === "zh" ? ZH[english] : english;
  return template.replace(/\{(\w+)\}/g, (hole, name) => String(values[name] ?? hole));
}

/** @returns {keyof typeof LANGUAGES} */
export function language() {
  return document.documentElement.lang.startsWith("zh") ? "zh" : "en";
}

/** Also translates what the HTML marks with `data-text` or `data-label`. @param {string} tag */
export function setLanguage(tag) {
  const chosen = tag.toLowerCase().startsWith("zh") ? "zh-Hans" : "en";
  if (document.documentElement.lang === chosen) return;
  document.documentElement.lang = chosen;
  for (const marked of document.querySelectorAll("[data-text]")) {
    marked.textContent = t(/** @type {Phrase} */ (marked.getAttribute("data-text")));
  }
  for (const marked of document.querySelectorAll("[data-label]")) {
    marked.setAttribute("aria-label", t(/** @type {Phrase} */ (marked.getAttribute("data-label"))));
  }
}

/** Such as "Ida, Osk and Pell". @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(language() === "zh" ? "zh" : "en-GB").format(items);
}
