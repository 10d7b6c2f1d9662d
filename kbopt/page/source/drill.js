// The line to type, the marks on it, and the hint below it.

import { Attempt } from "./attempt.js";
import { charChip, strokeHint } from "./chips.js";
import { byId, byIdAs, element, setProperties } from "./common/dom.js";
import { HALF_SPACE } from "./common/labels.js";
import { phrase, say } from "./common/language.js";
import { KeyInput, takeOverHistory } from "./editing.js";

/** @import { Board } from "./common/board.js" */
/** @import { LineResult, Place } from "./types.js" */

export class Drill {
  field = byIdAs("drill-typed", HTMLTextAreaElement);
  #range = new Range();
  #board;
  #onEnd;
  #attempt = new Attempt("");
  /** @type {(char: string) => Place | undefined} */
  #placeOf = () => undefined;

  /**
   * @param {Board} board
   * @param {(result: LineResult | string) => void} onEnd Gets each line's result, or why it has none.
   */
  constructor(board, onEnd) {
    this.#board = board;
    this.#onEnd = onEnd;
    takeOverHistory(this.field, () => {});
    this.field.addEventListener("input", (event) => this.#follow(event));
    this.field.addEventListener("blur", () => this.#attempt.pause());
    this.field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.defaultPrevented) return;
      event.preventDefault();
      // Out of habit, Enter often follows a line that has just ended by itself.
      if (this.field.value) onEnd(this.#attempt.result);
    });
    // The key to press depends on where the caret is.
    for (const type of ["keyup", "click"]) this.field.addEventListener(type, () => this.#drawHint());
    byId("drill-line").addEventListener("click", () => this.field.focus());
    new ResizeObserver(() => this.#drawMarks()).observe(byId("drill-words"));
    document.fonts.addEventListener("loadingdone", () => this.#drawMarks());
  }

  /**
   * @param {string} line
   * @param {(char: string) => Place | undefined} placeOf How a character is typed.
   */
  start(line, placeOf) {
    this.#attempt = new Attempt(line);
    this.#placeOf = placeOf;
    this.field.value = "";
    // Only where letters do not join anyway, since some browsers do not join them across elements.
    const parts = line.split(/([ \u200c])/).filter(Boolean);
    const spans = parts.map((part) => element("span", { className: part === HALF_SPACE ? "half-space" : "" }, part));
    byId("drill-words").replaceChildren(...spans);
  }

  draw() {
    this.#drawHint();
    this.#drawMarks();
  }

  /** @param {Event} event */
  #follow(event) {
    const attempt = this.#attempt;
    const pressed = event instanceof KeyInput;
    const { value, selectionEnd } = this.field;
    // Out of habit, Space follows a line's last word. By then the next line has begun, unless a slip is left.
    const isLastSpace = pressed && event.text === " " && selectionEnd === value.length;
    const isIdle = value === " " || (attempt.isNearEnd && !attempt.line.slice(attempt.reached).includes(" "));
    if (!attempt.line.length || (isLastSpace && isIdle)) {
      this.field.value = attempt.line.length ? value.slice(0, -1) : "";
      return;
    }
    if (!pressed && !(event instanceof InputEvent && event.inputType.startsWith("delete"))) attempt.isTimed = false;
    attempt.follow(value, pressed, performance.now());
    // With nothing left to mend, typing goes on at the end.
    if (!attempt.slips.length) this.field.setSelectionRange(value.length, value.length);
    if (attempt.isAtEnd && !attempt.slips.length) this.#onEnd(attempt.result);
    else this.draw();
  }

  #drawHint() {
    const { line, reached, slips, isNearEnd } = this.#attempt;
    const slip = slips.at(0);
    const wanted = slip ? slip.wanted : line[reached];
    const place = wanted ? this.#placeOf(wanted) : undefined;
    // Anywhere else, that key would only make another slip.
    const caret = [...this.field.value.slice(0, this.field.selectionStart)].length;
    const isDue = caret === (slip?.at ?? reached) && !slip?.got;
    this.field.ariaInvalid = String(Boolean(slip));
    this.#board.pointAt(isDue ? place : undefined, wanted);
    this.#board.mark("wrong", slip?.got ? this.#placeOf(slip.got)?.key : undefined);

    const fields = { wanted: wanted ? strokeHint(wanted, place) : "", got: slip?.got ? charChip(slip.got) : "" };
    const hint = phrase(!slip ? "next" : !slip.got ? "skipped" : !slip.wanted ? "extra" : "mistaken", fields);
    if (!isDue) {
      const isPast = slip && caret > slip.at;
      const key = element("kbd", { className: "next" }, isPast ? "Backspace" : "End");
      hint.push(" ", ...phrase(!isPast ? "toEnd" : isNearEnd ? "mendOrGoOn" : "mend", { key }));
    }
    byId("drill-hint").replaceChildren(...(line.length ? hint : [say("noWords")]));
  }

  /** The marks lie behind the text, so that they part no letters. */
  #drawMarks() {
    const { line, reached, slips } = this.#attempt;
    /** @type {{ span: Element, start: number, end: number }[]} */
    const spots = [];
    for (const span of byId("drill-words").children) {
      let start = 0;
      for (const { length } of span.textContent) {
        spots.push({ span, start, end: start + length });
        start += length;
      }
      span.classList.toggle("done", spots.length <= reached);
    }
    const origin = byId("drill-line").getBoundingClientRect();
    /** @type {(className: string, at: number) => HTMLElement} */
    const mark = (className, at) => {
      const { span, start, end } = spots[Math.min(at, line.length - 1)];
      this.#range.setStart(span.childNodes[0], start);
      this.#range.setEnd(span.childNodes[0], end);
      const { left, top, width, height } = (
        span.textContent === HALF_SPACE ? span : this.#range
      ).getBoundingClientRect();
      const made = element("mark", { className });
      setProperties(made, { x: left - origin.left, y: top - origin.top, width, height });
      return made;
    };
    const caret = reached < line.length ? [mark("caret", reached)] : [];
    byId("drill-marks").replaceChildren(...slips.map(({ at }) => mark("slip", at)), ...caret);
  }
}
