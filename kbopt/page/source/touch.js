// The drawn keyboard of a phone types, by touch or with a mouse, as the phone's own does.

import { nameOf } from "./chips.js";
import { element, setProperties } from "./common/dom.js";
import { drawnAs, longPressesOf } from "./common/labels.js";
import { deleteBackward, insertText } from "./editing.js";
import { KEYS, LOOKUPS, WRITING } from "./lookups.js";

/** @import { Board } from "./common/board.js" */
/** @import { Chars } from "./types.js" */
/**
 * @typedef {object} Press A key that is down, and has not typed yet.
 * @property {number} pointer
 * @property {number} key
 * @property {number} x Where it was touched.
 * @property {string} text What it types if it is let go now.
 * @property {string[]} choices Its long presses, once they are shown.
 * @property {number} timer
 */

const REPEAT = { afterMs: 400, everyMs: 60 };
/** A touch between two keys goes to the nearer one. */
const REACH_PIXELS = 8;
/** A resting thumb moves less than this. */
const SLIDE_PIXELS = 8;

/** @type {(node: Element, x: number, y: number) => number} */
function distanceTo(node, x, y) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** @type {(nodes: Iterable<Element>, x: number, y: number) => Element} */
const nearest = (nodes, x, y) => [...nodes].reduce((a, b) => (distanceTo(b, x, y) < distanceTo(a, x, y) ? b : a));

export class TouchKeyboard {
  #root;
  #board;
  #current;
  #bubble = element("div", { id: "bubble", hidden: true, ariaHidden: "true" });
  /** @type {Press | null} */
  #press = null;

  /**
   * @param {HTMLElement} root Where `board` is drawn.
   * @param {Board} board
   * @param {() => { field: HTMLTextAreaElement, chars: Chars, isSwapping: boolean }} current
   */
  constructor(root, board, current) {
    this.#root = root;
    this.#board = board;
    this.#current = current;
    root.append(this.#bubble);
    /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, act?: (event: HTMLElementEventMap[Type]) => void) => void} */
    const take = (type, act) =>
      root.addEventListener(
        type,
        (event) => {
          if (current().isSwapping) return;
          event.preventDefault();
          event.stopPropagation();
          act?.(event);
        },
        { capture: true, passive: false },
      );
    // These would zoom, scroll, select, open a menu or take the focus from the field.
    for (const type of /** @type {const} */ (["touchstart", "mousedown", "contextmenu"])) take(type);
    take("pointerdown", (event) => this.#down(event));
    take("pointermove", (event) => this.#slide(event));
    take("pointerup", ({ pointerId }) => pointerId === this.#press?.pointer && this.#type());
    take("pointercancel", ({ pointerId }) => pointerId === this.#press?.pointer && this.#end());
    // Space or Enter on a key that has the focus.
    take("click", ({ detail, target }) => {
      if (detail || !(target instanceof HTMLButtonElement)) return;
      this.#begin(target, -1, 0);
      this.#type();
    });
  }

  /** @param {PointerEvent} event */
  #down({ button, pointerId, clientX, clientY }) {
    const touched = nearest(this.#root.querySelectorAll(".key:not([hidden])"), clientX, clientY);
    if (button !== 0 || distanceTo(touched, clientX, clientY) > REACH_PIXELS) return;
    this.#root.setPointerCapture(pointerId);
    this.#begin(touched, pointerId, clientX);
  }

  /**
   * @param {Element} button
   * @param {number} pointer
   * @param {number} x
   */
  #begin(button, pointer, x) {
    // The other thumb's key types now, so that letters come in the order in which their keys went down.
    this.#type();
    const key = KEYS.findIndex(({ name }) => name === button.id);
    const { field, chars } = this.#current();
    const choices = longPressesOf(chars[key]);
    /** @type {Press} */
    const press = { pointer, key, x, text: chars[key].plain, choices: [], timer: 0 };
    this.#press = press;
    this.#board.press(key, true);
    field.focus({ preventScroll: true });

    /** @param {number} ms */
    const erase = (ms) => {
      deleteBackward(field);
      press.timer = setTimeout(erase, ms, REPEAT.everyMs);
    };
    if (button.id === "BKSP") erase(REPEAT.afterMs);
    if (KEYS[key].spot?.row !== "space" && press.text) this.#showAbove(button, [press.text]);
    if (!choices.length) return;
    press.timer = setTimeout(() => {
      Object.assign(press, { choices, text: choices[0] });
      this.#showAbove(button, choices);
      this.#bubble.firstElementChild?.classList.add("chosen");
    }, LOOKUPS.longPressMs);
  }

  /**
   * The thumb hides its key. The first text stands right above that, and the others toward the middle of the screen.
   * @param {Element} button
   * @param {string[]} texts
   */
  #showAbove(button, texts) {
    const [key, all] = [button, this.#root].map((node) => node.getBoundingClientRect());
    const [left, right] = [key.left - all.left, all.right - key.right];
    setProperties(this.#bubble, { side: Math.min(left, right), above: all.bottom - key.top, width: key.width });
    this.#bubble.replaceChildren(...texts.map((text) => element("span", WRITING, drawnAs(nameOf(text)))));
    Object.assign(this.#bubble, { hidden: false, dir: left <= right ? "ltr" : "rtl" });
  }

  /** @param {PointerEvent} event */
  #slide({ pointerId, clientX }) {
    const press = this.#press;
    if (press?.pointer !== pointerId || !press.choices.length) return;
    const cells = [...this.#bubble.children];
    const chosen = Math.abs(clientX - press.x) < SLIDE_PIXELS ? cells[0] : nearest(cells, clientX, 0);
    press.text = press.choices[cells.indexOf(chosen)];
    for (const cell of cells) cell.classList.toggle("chosen", cell === chosen);
  }

  #type() {
    if (!this.#press) return;
    const { key, text } = this.#press;
    const { field } = this.#current();
    this.#end();
    if (text) insertText(field, text);
    else if (KEYS[key].name === "RTRN") enter(field);
    // With the line to type and its hint.
    field.parentElement?.scrollIntoView({ block: "nearest" });
  }

  #end() {
    clearTimeout(this.#press?.timer);
    this.#press = null;
    this.#bubble.hidden = true;
    this.#board.release();
  }
}

/**
 * A drill takes it as the end of its line.
 * @param {HTMLTextAreaElement} field
 */
function enter(field) {
  if (field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", cancelable: true }))) insertText(field, "\n");
}
