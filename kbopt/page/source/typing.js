// Physical keys type the layout, whichever layout the system has active and wherever the last click left the focus.

import { insertText } from "./editing.js";
import { KEYS, WRITING } from "./lookups.js";

/** @import { Board } from "./common/board.js" */
/** @import { Chars, Level, Levels } from "./types.js" */

/** @type {Partial<Record<Level, Level>>} */
const OTHER_CASE = { plain: "shift", shift: "plain", altgr: "altgr_shift", altgr_shift: "altgr" };

// A system layout without AltGr, such as the US one, reports the right Alt key as a plain Alt.
let rightAltHeld = false;

/**
 * The level that the held modifiers choose, or null if they make a shortcut.
 * @type {(event: KeyboardEvent) => Level | null}
 */
function levelOf(event) {
  const { ctrlKey, altKey, shiftKey, metaKey } = event;
  const apple = /Mac|iPhone|iPad/.test(navigator.platform);
  if (metaKey || (apple && ctrlKey && altKey)) return null;
  if (ctrlKey && !altKey) return shiftKey ? "ctrl_shift" : null;
  // AltGr is Ctrl+Alt on Windows, and either Option key on a Mac.
  if (event.getModifierState("AltGraph") || (altKey && (ctrlKey || apple || rightAltHeld))) {
    return shiftKey ? "altgr_shift" : "altgr";
  }
  if (altKey) return null;
  return shiftKey ? "shift" : "plain";
}

/**
 * Caps Lock reverses Shift on a key that has both cases of one letter.
 * @type {(levels: Levels, level: Level, event: KeyboardEvent) => string}
 */
function textOf(levels, level, event) {
  const [text, other] = [levels[level], levels[OTHER_CASE[level] ?? level]];
  const isOneLetter = text.toLocaleUpperCase(WRITING.lang) === other.toLocaleUpperCase(WRITING.lang);
  return isOneLetter && event.getModifierState("CapsLock") ? other : text;
}

/**
 * Type into the field that is in use, and show each press on `board`.
 * @type {(current: () => { field: HTMLTextAreaElement, chars: Chars }, board: Board) => void}
 */
export function typeLayout(current, board) {
  /**
   * Space and Enter press the control that has the focus, unless a click left it there.
   * @type {Element | null}
   */
  let clicked = null;
  addEventListener("click", ({ detail }) => {
    if (detail) clicked = document.activeElement;
  });
  addEventListener("focusin", ({ target }) => {
    if (target !== clicked) clicked = null;
  });

  /** @param {KeyboardEvent} event */
  const follow = (event) => {
    const { field, chars } = current();
    const { target, code } = event;
    const isDown = event.type === "keydown";
    const key = KEYS.findIndex((each) => each.code === code);
    field.readOnly = false;
    // Another text box gets the system's own typing.
    if (target instanceof HTMLTextAreaElement && target !== field) return board.release();

    if (code === "AltRight") {
      event.preventDefault(); // It would open the browser's menu.
      rightAltHeld = isDown;
    }
    // A Mac reports no release of a key that was pressed with Command.
    if (event.key === "Meta") board.release();
    const level = levelOf(event);
    board.holdLevel(level);
    const isOnControl = target instanceof Element && target.matches("button, input, select, summary");
    const pressesControl = ["Space", "Enter"].includes(code);
    if (isDown && pressesControl && isOnControl && target !== clicked) return;
    board.press(key, isDown);
    if (!isDown || !level) return;

    const text = key < 0 ? "" : textOf(chars[key], level, event);
    if (target !== field && (text || pressesControl)) {
      event.preventDefault();
      field.focus();
    }
    // An empty Ctrl+Shift place is left to shortcuts such as redo, and an empty Space or Enter to the system.
    if (key < 0 || (!text && (level === "ctrl_shift" || KEYS[key].isCommand))) return;
    event.preventDefault();
    if (text) insertText(field, text);
    // A dead key of the system's layout cannot be cancelled, but it puts no accent into a field that is read-only.
    field.readOnly = event.key === "Dead" || event.key === "Process";
  };
  // Before the field's own listeners, so that a character on Ctrl+Shift+Z is not taken for redo.
  addEventListener("keydown", follow, { capture: true });
  addEventListener("keyup", follow);
  addEventListener("blur", () => {
    current().field.readOnly = rightAltHeld = false;
    board.release();
  });
}
