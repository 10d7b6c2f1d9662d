// Choices, buttons and tables.

import { byId, byIdAs, element, fill } from "./dom.js";

/** @typedef {[value: string, ...label: (Node | string)[]]} Choice */

/** @param {string} id */
export const inputsIn = (id) => [...byId(id).querySelectorAll("input")];

/** @type {(id: string, choices: Choice[], chosen: string[], type?: "radio" | "checkbox") => void} */
export function offer(id, choices, chosen, type = "radio") {
  /** @param {Choice} choice */
  const labelled = ([value, ...label]) =>
    element("label", {}, element("input", { type, name: id, value }), element("span", {}, ...label));
  fill(id, ...choices.map(labelled));
  for (const input of inputsIn(id)) input.checked = chosen.includes(input.value);
}

/** @type {(id: string, choices: Choice[], chosen: string) => void} */
export function offerList(id, choices, chosen) {
  fill(id, ...choices.map(([value, ...label]) => element("option", { value }, ...label)));
  byIdAs(id, HTMLSelectElement).value = chosen;
}

/**
 * For the control of that id, or any within it.
 * @type {(id: string, handle: (value: string, name: string) => void) => void}
 */
export function onChange(id, handle) {
  byId(id).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) handle(target.value, target.name);
  });
}

/** @type {(id: string, handle: () => void) => void} */
export function onClick(id, handle) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || handle());
}

/**
 * A button that opens a hidden file input.
 * @type {(button: string, id: string, handle: (files: File[]) => void) => void}
 */
export function onFiles(button, id, handle) {
  const input = byIdAs(id, HTMLInputElement);
  onClick(button, () => input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // So that the same file can be chosen again, once it is mended.
    if (files.length) handle(files);
  });
}

/**
 * "historyUndo" or "historyRedo", if the key asks for one.
 * @param {KeyboardEvent} event
 */
export function historyCommand({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  // By the letter where the system's layout has Latin ones, else by the key.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "historyRedo" : "historyUndo";
  return letter === "Y" && ctrlKey && !shiftKey ? "historyRedo" : null;
}

/** @param {(Node | string)[]} cells */
export const tableRow = ([head, ...cells]) =>
  element("tr", {}, element("th", { scope: "row" }, head), ...cells.map((cell) => element("td", {}, cell)));

/** @type {(id: string, head: string[], rows: (Node | string)[][]) => void} */
export function fillTable(id, head, rows) {
  const titles = element("tr", {}, ...head.map((title) => element("th", { scope: "col" }, title)));
  fill(id, element("thead", {}, titles), element("tbody", {}, ...rows.map(tableRow)));
}
