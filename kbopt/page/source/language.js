// English and Persian.

let language = navigator.language.startsWith("fa") ? "fa" : "en";

/** The string of that name, with each {field} filled in. */
function say(name, fields = {}) {
  return (TABLES.strings[language][name] ?? name).replace(/\{(\w+)\}/g, (_, field) => fields[field]);
}

/** Text that neither turns its neighbours round nor is turned by them. */
const isolate = (text) => `\u2068${text}\u2069`;

function formatNumber(value, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  // toFixed rounds the exact binary value, as Python does.
  return Number(value.toFixed(decimals)).toLocaleString(language, digits);
}

/** Fill in every element that names its string. */
function translate() {
  Object.assign(document.documentElement, { lang: language, dir: language === "fa" ? "rtl" : "ltr" });
  document.title = `${say("title")}: ${isolate(TABLES.layout.name)}`;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say(node.dataset.label));
    if ("placeholder" in node) node.placeholder = say(node.dataset.label);
  }
  Object.assign(byId("language"), { textContent: say("otherLanguage"), lang: otherLanguage() });
}

const otherLanguage = () => (language === "fa" ? "en" : "fa");
