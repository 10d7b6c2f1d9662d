// Filling the page's controls. Each is rebuilt only when its choices change, so that it keeps the focus.

import { Board } from "../../page/source/common/board.js";
import { byId, byIdAs, element } from "../../page/source/common/dom.js";
import { say } from "../../page/source/common/language.js";
import { same } from "./work.js";

/** @import { Drawing } from "./types.js" */
/** @typedef {[value: string, ...label: (Node | string)[]]} Choice */

/** @type {Map<string, string>} */
const built = new Map();

/** @type {(id: string, children: HTMLElement[]) => void} */
export function fill(id, children) {
  const markup = children.map(({ outerHTML }) => outerHTML).join("");
  if (built.get(id) !== markup) byId(id).replaceChildren(...children);
  built.set(id, markup);
}

/** @param {string} id */
export const inputsIn = (id) => [...byId(id).querySelectorAll("input")];

/** @type {(id: string, choices: Choice[], chosen: string[], type?: "radio" | "checkbox") => void} */
export function offer(id, choices, chosen, type = "radio") {
  /** @param {Choice} choice */
  const labelled = ([value, ...label]) =>
    element("label", {}, element("input", { type, name: id, value }), element("span", {}, ...label));
  fill(id, choices.map(labelled));
  for (const input of inputsIn(id)) input.checked = chosen.includes(input.value);
}

/** @type {(id: string, choices: Choice[], chosen: string) => void} */
export function offerList(id, choices, chosen) {
  fill(
    id,
    choices.map(([value, ...label]) => element("option", { value }, ...label)),
  );
  byIdAs(id, HTMLSelectElement).value = chosen;
}

/** @type {(id: string, numbers: [name: string, label: string, value: number | null][]) => void} */
export function offerNumbers(id, numbers) {
  const field = (/** @type {string} */ name) => element("input", { inputMode: "decimal", dir: "ltr", name });
  fill(
    id,
    numbers.map(([name, label]) => element("label", {}, label, field(name))),
  );
  inputsIn(id).forEach((input, index) => {
    if (input !== document.activeElement) input.value = String(numbers[index][2] ?? "");
  });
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

/**
 * An empty field is null. A browser's own field for numbers would take Persian digits for an empty one.
 * @type {(id: string, handle: (number: number | null, name: string) => void) => void}
 */
export function onNumber(id, handle) {
  byId(id).addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    // Both runs of digits begin at a multiple of 16.
    const text = target.value.replace(/[۰-۹٠-٩]/g, (digit) => String(digit.charCodeAt(0) % 16)).replace(/[٫,/]/, ".");
    target.setCustomValidity(Number.isFinite(Number(text)) ? "" : say("notNumber"));
    if (target.reportValidity()) handle(text.trim() ? Number(text) : null, target.name);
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

/** @type {(id: string, items: (Node | string)[][]) => void} */
export function fillList(id, items) {
  fill(
    id,
    items.map((item) => element("li", {}, ...item)),
  );
}

/** @type {(id: string, head: string[], rows: string[][]) => void} */
export function fillTable(id, head, rows) {
  /** @type {(cells: string[], isHead: boolean) => HTMLElement} */
  const row = (cells, isHead) =>
    element("tr", {}, ...cells.map((cell, index) => element(isHead || !index ? "th" : "td", {}, cell)));
  fill(id, [element("thead", {}, row(head, true)), element("tbody", {}, ...rows.map((cells) => row(cells, false)))]);
}

/** A board that shows the server's drawings. */
export class Easel {
  #root;
  #onMove;
  /** @type {{ board: Board, drawing: Drawing, language: string } | undefined} */
  #shown;

  /**
   * @param {string} id
   * @param {(char: string, key: string) => void} [onMove] Gets a key's plain character, and the key that it is moved to.
   */
  constructor(id, onMove) {
    this.#root = byId(id);
    this.#root.inert = !onMove;
    this.#onMove = onMove;
  }

  /** @param {Drawing | undefined} drawing */
  show(drawing) {
    this.#root.hidden = !drawing;
    const before = this.#shown;
    const language = document.documentElement.lang;
    // Drawing anew would end a drag.
    if (!drawing || (same(drawing, before?.drawing) && language === before?.language)) return;
    const board = before && same(drawing.lookups, before.drawing.lookups) ? before.board : this.#newBoard(drawing);
    this.#shown = { board, drawing, language };
    board.show({ ...drawing, maySwap: Boolean(this.#onMove) });
    board.mark("pinned", ...drawing.pinned);
  }

  /** @param {Drawing} drawing */
  #newBoard({ lookups }) {
    const board = new Board(this.#root, lookups, (from, to) => {
      this.#onMove?.(this.#shown?.drawing.chars[from].plain ?? "", lookups.keys[to].name);
    });
    // Three boards would repeat them.
    for (const key of this.#root.querySelectorAll("[id]")) key.id = `${this.#root.id}-${key.id}`;
    return board;
  }
}
