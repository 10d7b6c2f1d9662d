// The controls that only the app has.

import { Board } from "../../page/source/common/board.js";
import { inputsIn } from "../../page/source/common/controls.js";
import { byId, element, fill } from "../../page/source/common/dom.js";
import { say } from "../../page/source/common/language.js";
import { same } from "./work.js";

/** @import { Drawing } from "./types.js" */

/** @type {(id: string, numbers: [name: string, label: string, value: number | null][]) => void} */
export function offerNumbers(id, numbers) {
  const field = (/** @type {string} */ name) => element("input", { inputMode: "decimal", dir: "ltr", name });
  fill(id, ...numbers.map(([name, label]) => element("label", {}, label, field(name))));
  inputsIn(id).forEach((input, index) => {
    if (input !== document.activeElement) input.value = String(numbers[index][2] ?? "");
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

/** @type {(id: string, items: (Node | string)[][]) => void} */
export function fillList(id, items) {
  fill(id, ...items.map((item) => element("li", {}, ...item)));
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
