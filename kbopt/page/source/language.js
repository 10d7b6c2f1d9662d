// English and Persian.

const LANGUAGE_ITEM = "kbopt-language";
const LABELS = new Map(LOOKUPS.labels);

let language = (withStorage((storage) => storage.getItem(LANGUAGE_ITEM)) ?? navigator.language).startsWith("fa") ? "fa" : "en";

const otherLanguage = () => (language === "fa" ? "en" : "fa");

function switchLanguage() {
  language = otherLanguage();
  withStorage((storage) => storage.setItem(LANGUAGE_ITEM, language));
}

/** The pieces of the string of that name, with each {field} filled in by text or an element. */
function phrase(name, fields = {}) {
  return (LOOKUPS.strings[language][name] ?? name).split(/\{(\w+)\}/).map((part, index) => (index % 2 ? fields[part] : part));
}

const say = (name, fields) => phrase(name, fields).join("");

/** What a place types, in a form that can be seen. */
function labelOf(text) {
  return text === " " ? say("space") : text === "\u200c" ? say("halfSpace") : (LABELS.get(text) ?? text);
}

/** What is printed on a key of a QWERTY keyboard. */
const capOf = (key) => (key === SPACE ? say("space") : KEYS[key].cap);

/** Text that neither turns its neighbours round nor is turned by them. */
const isolate = (text) => `\u2068${text}\u2069`;

function formatNumber(value, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  // toFixed rounds the exact binary value, as Python does.
  return Number(value.toFixed(decimals)).toLocaleString(language, digits);
}

/** Fill in every element that names its string. */
function translate(layoutName) {
  Object.assign(document.documentElement, { lang: language, dir: language === "fa" ? "rtl" : "ltr" });
  byId("title").textContent = say(LOOKUPS.isPlan ? "planTitle" : "title");
  document.title = `${byId("title").textContent}: ${isolate(layoutName)}`;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say(node.dataset.label));
    if ("placeholder" in node) node.placeholder = say(node.dataset.label);
  }
  Object.assign(byId("language"), { textContent: say("otherLanguage"), lang: otherLanguage() });
}
