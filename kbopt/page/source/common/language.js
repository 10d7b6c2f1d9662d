// English and Persian. A page adds its own strings, and names them in `data-text` and `data-label` attributes.

import { all, withStorage } from "./dom.js";

/** @import { Strings } from "./types.js" */

const LANGUAGE_ITEM = "kbopt-language";

/** @type {Strings} */
const strings = { en: {}, fa: {} };
const preferred = withStorage((storage) => storage.getItem(LANGUAGE_ITEM)) ?? navigator.language;

/** @type {keyof Strings} */
export let language = preferred.startsWith("fa") ? "fa" : "en";

/** @param {Strings} more */
export function addStrings(more) {
  Object.assign(strings.en, more.en);
  Object.assign(strings.fa, more.fa);
}

/** @param {string} name */
export const hasString = (name) => Object.hasOwn(strings[language], name);

/**
 * The pieces of the string of that name, with each {field} filled in by text or an element.
 * @type {(name: string, fields?: Record<string, Node | string>) => (Node | string)[]}
 */
export function phrase(name, fields = {}) {
  return (strings[language][name] ?? name).split(/\{(\w+)\}/).map((part, index) => (index % 2 ? fields[part] : part));
}

/** @type {(name: string, fields?: Record<string, string>) => string} */
export const say = (name, fields) => phrase(name, fields).join("");

/**
 * Text that neither turns its neighbours round nor is turned by them.
 * @param {string} text
 */
export const isolate = (text) => `\u2068${text}\u2069`;

/** @param {number} value */
export function formatNumber(value, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  // toFixed rounds the exact binary value, as Python does.
  return Number(value.toFixed(decimals)).toLocaleString(language, digits);
}

/** @param {number} share */
export const percent = (share, decimals = 1) => say("percent", { number: formatNumber(100 * share, decimals) });

/**
 * Translate the document now, and again whenever `button` switches the language. `redraw` then does the rest.
 * @type {(button: HTMLElement, redraw: () => void) => void}
 */
export function offerLanguages(button, redraw) {
  const show = () => {
    const isPersian = language === "fa";
    Object.assign(document.documentElement, { lang: language, dir: isPersian ? "rtl" : "ltr" });
    Object.assign(button, isPersian ? { lang: "en", textContent: "English" } : { lang: "fa", textContent: "فارسی" });
    translate();
    redraw();
  };
  button.addEventListener("click", () => {
    language = language === "fa" ? "en" : "fa";
    withStorage((storage) => storage.setItem(LANGUAGE_ITEM, language));
    show();
  });
  show();
}

function translate() {
  for (const node of all("[data-text]")) node.textContent = say(node.dataset.text ?? "");
  for (const node of all("[data-label]")) {
    node.ariaLabel = say(node.dataset.label ?? "");
    if ("placeholder" in node) node.placeholder = node.ariaLabel;
  }
}
