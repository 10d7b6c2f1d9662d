// One go at one line: where the typed text departs from it, and how long each character took.

/** @import { Figures, LineResult, Outcome } from "./types.js" */
/**
 * It lies `at` a position of the line. One with no `wanted` is a character too many; one with no `got`, too few.
 * @typedef {{ at: number, wanted?: string, got?: string }} Slip
 */

/** A longer wait counts as this long, so that a break spoils no figure. */
const PAUSE_MS = 5000;
/** A slip among so many last characters can look like a line that is not finished. */
const LAST_CHARACTERS = 2;

/**
 * The fewest slips that turn a beginning of `line` into `typed`, and the length that this beginning has `reached`.
 * `toEnd` is the number of slips if `typed` is meant as the whole line.
 * @type {(typed: string[], line: string[]) => { reached: number, slips: Slip[], toEnd: number }}
 */
function align(typed, line) {
  const distances = [Array.from({ length: line.length + 1 }, (_, at) => at)];
  for (const [index, char] of typed.entries()) {
    const above = distances[index];
    const row = [index + 1];
    for (const [at, wanted] of line.entries()) {
      row.push(Math.min(above[at] + Number(char !== wanted), above[at + 1] + 1, row[at] + 1));
    }
    distances.push(row);
  }

  // Of equally good readings, the one in which a wrong key stands for the right one.
  const last = distances[typed.length];
  const [reached] = [...last.keys()].sort(
    (a, b) => last[a] - last[b] || Math.abs(a - typed.length) - Math.abs(b - typed.length),
  );

  const slips = [];
  for (let index = typed.length, at = reached; distances[index][at]; ) {
    const less = distances[index][at] - 1;
    if (distances[index - 1]?.[at - 1] === less) slips.unshift({ at: --at, wanted: line[at], got: typed[--index] });
    else if (distances[index][at - 1] === less) slips.unshift({ at: --at, wanted: line[at] });
    else if (distances[index - 1]?.[at] === less) slips.unshift({ at, got: typed[--index] });
    else [index, at] = [index - 1, at - 1];
  }
  return { reached, slips, toEnd: last[line.length] };
}

export class Attempt {
  reached = 0;
  /**
   * The slips that are still in the text.
   * @type {Slip[]}
   */
  slips = [];
  /** False once some text has come from elsewhere than the keys. */
  isTimed = true;
  #slipsToEnd = 0;
  #tally = { ms: 0, presses: 0, misses: 0 };
  /** @type {Map<number, Outcome>} */
  #outcomes = new Map();
  /** @type {number | null} */
  #lastEdit = null;
  #inStride = false;

  /** @param {string} line */
  constructor(line) {
    this.line = [...line];
  }

  /**
   * Take in the field's text after an edit, which either `pressed` a key or took something away.
   * @param {string} text
   * @param {boolean} pressed
   * @param {number} time
   */
  follow(text, pressed, time) {
    const { reached, slips } = this;
    ({ reached: this.reached, slips: this.slips, toEnd: this.#slipsToEnd } = align([...text], this.line));
    const waited = this.#lastEdit === null ? 0 : Math.min(time - this.#lastEdit, PAUSE_MS);
    const missed = pressed && this.slips.length > slips.length;
    const advanced = pressed && !missed && this.reached === reached + 1;

    this.#tally.ms += waited;
    this.#tally.presses += Number(pressed);
    this.#tally.misses += Number(missed);
    // A character is judged by the first try at it, and timed only straight after another that was right.
    if ((missed || advanced) && reached < this.line.length && !this.#outcomes.has(reached)) {
      this.#outcomes.set(reached, { char: this.line[reached], missed, ms: advanced && this.#inStride ? waited : null });
    }
    this.#inStride = advanced;
    this.#lastEdit = time;
  }

  /** Stop the clock until the next edit. */
  pause() {
    this.#lastEdit = null;
    this.#inStride = false;
  }

  get isAtEnd() {
    return this.reached === this.line.length;
  }

  get isNearEnd() {
    return this.reached >= this.line.length - LAST_CHARACTERS;
  }

  /**
   * The line's figures and each character's outcome, or the name of the string that says why it does not count.
   * @returns {LineResult | string}
   */
  get result() {
    const { ms, presses, misses } = this.#tally;
    if (!this.isTimed) return "notTyped";
    if (!this.isNearEnd || !ms) return "unfinished";
    // The clock starts with the first character, so that is left out.
    const characters = this.line.length - 1 - this.#slipsToEnd;
    if (characters < this.#slipsToEnd) return "mostlyWrong";
    const unseen = this.#slipsToEnd - this.slips.length;
    const figures = { lines: 1, characters, ms, presses: presses + unseen, misses: misses + unseen };
    return { figures, outcomes: [...this.#outcomes.values()] };
  }
}

/**
 * Characters a minute.
 * @param {Figures} figures
 */
export const speedOf = ({ characters, ms }) => (60_000 * characters) / ms;

/** @param {Figures} figures */
export const accuracyOf = ({ presses, misses }) => 1 - misses / presses;
