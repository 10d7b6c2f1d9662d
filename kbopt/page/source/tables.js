// What kbopt wrote into the page, and the few helpers that every part uses.

const byId = (id) => document.getElementById(id);

const TABLES = JSON.parse(byId("tables").textContent);
const { keys: KEYS, space: SPACE, levels: LEVELS } = TABLES;
const LABELS = new Map(TABLES.layout.labels);

/** What a place types, in a form that can be seen. */
const labelOf = (text) => LABELS.get(text) ?? text;

/** Children that are strings stay text. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
