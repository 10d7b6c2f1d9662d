// What a browser does for typed text but not for a script's: it keeps the caret in view, and it can undo.

import { historyCommand } from "./common/controls.js";
import { element } from "./common/dom.js";

/** @typedef {{ text: string, start: number, end: number }} Snapshot */

const UNDO_STEPS = 200;

/** The `input` event of text that a key of the layout typed. */
export class KeyInput extends Event {
  /** @param {string} text */
  constructor(text) {
    super("input");
    this.text = text;
  }
}

/** @type {(field: HTMLTextAreaElement, text: string) => void} */
export function insertText(field, text) {
  field.dispatchEvent(new InputEvent("beforeinput", { inputType: "insertText", data: text }));
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new KeyInput(text));
  revealCaret(field);
}

/**
 * As Backspace does: the selection, or else the character before the caret.
 * @param {HTMLTextAreaElement} field
 */
export function deleteBackward(field) {
  const { value, selectionStart: start, selectionEnd: end } = field;
  const before = start < end ? "" : ([...value.slice(0, start)].at(-1) ?? "");
  if (!end) return;
  field.dispatchEvent(new InputEvent("beforeinput", { inputType: "deleteContentBackward" }));
  field.setRangeText("", start - before.length, end, "end");
  field.dispatchEvent(new InputEvent("input", { inputType: "deleteContentBackward" }));
  revealCaret(field);
}

/**
 * The caret's line ends where an unseen copy of the field does, if that holds the text up to the caret's word.
 * @param {HTMLTextAreaElement} field
 */
function revealCaret(field) {
  const { value, selectionEnd, clientWidth, clientHeight, dir } = field;
  const copy = element("textarea", { className: "typed ruler", dir });
  copy.value = value.slice(0, selectionEnd + value.slice(selectionEnd).search(/\s|$/));
  copy.style.width = `${clientWidth}px`;
  document.body.append(copy);
  const bottom = copy.scrollHeight;
  const top = bottom - copy.clientHeight;
  copy.remove();
  field.scrollTop = Math.min(top, Math.max(field.scrollTop, bottom - clientHeight));
}

/**
 * Give the field's undo and redo to `obey`. Chromium's own history is one for all fields, and garbles hidden ones.
 * @type {(field: HTMLTextAreaElement, obey: (command: string) => void) => void}
 */
export function takeOverHistory(field, obey) {
  /** @type {(event: Event, command: string | null) => void} */
  const take = (event, command) => {
    if (!command?.startsWith("history") || event.defaultPrevented) return;
    event.preventDefault();
    if (document.activeElement === field) obey(command);
  };
  field.addEventListener("keydown", (event) => take(event, historyCommand(event)));
  field.addEventListener("beforeinput", (event) => take(event, event.inputType));
}

/**
 * Undo and redo, a word at a time. Each puts the caret where that edit was made, and then calls `onChange`.
 * @type {(field: HTMLTextAreaElement, onChange: () => void) => void}
 */
export function keepHistory(field, onChange) {
  const snapshot = () => ({ text: field.value, start: field.selectionStart, end: field.selectionEnd });
  /** @type {Record<"done" | "undone", { before: Snapshot, after: Snapshot }[]>} */
  const steps = { done: [], undone: [] };
  let before = snapshot();
  let inWord = false;

  field.addEventListener("beforeinput", () => {
    before = snapshot();
  });
  field.addEventListener("input", (event) => {
    const last = steps.done.at(-1);
    const isTyped = event instanceof KeyInput;
    if (inWord && isTyped && last?.after.end === before.start && before.start === before.end) last.after = snapshot();
    else steps.done = [...steps.done.slice(1 - UNDO_STEPS), { before, after: snapshot() }];
    steps.undone = [];
    inWord = isTyped && event.text !== " ";
  });
  takeOverHistory(field, (command) => {
    const isUndo = command === "historyUndo";
    const step = (isUndo ? steps.done : steps.undone).pop();
    if (!step) return;
    (isUndo ? steps.undone : steps.done).push(step);
    const { text, start, end } = isUndo ? step.before : step.after;
    inWord = false;
    field.value = text;
    field.setSelectionRange(start, end);
    revealCaret(field);
    onChange();
  });
}
