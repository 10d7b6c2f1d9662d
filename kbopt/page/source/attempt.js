// One go at one line: where the typed text departs from it, and how long each character took.

/** A longer wait is a break, and counts as this long. */
const PAUSE_MS = 5000;

/**
 * The fewest slips that turn a beginning of `line` into `typed`, and the length that this beginning has `reached`.
 * A slip lies `at` a position of the line. One with no `wanted` is a character too many; one with no `got`, too few.
 */
function align(typed, line) {
  const distances = [Array.from({ length: line.length + 1 }, (_, at) => at)];
  typed.forEach((char, index) => {
    const above = distances[index], row = [index + 1];
    line.forEach((wanted, at) => row.push(Math.min(above[at] + (char !== wanted), above[at + 1] + 1, row[at] + 1)));
    distances.push(row);
  });

  // Of equally good readings, the one in which a wrong key stands for the right one.
  const last = distances.at(-1), offset = (at) => Math.abs(at - typed.length);
  const reached = [...last.keys()].sort((a, b) => last[a] - last[b] || offset(a) - offset(b))[0];

  const slips = [];
  for (let index = typed.length, at = reached; distances[index][at]; ) {
    const less = distances[index][at] - 1;
    if (distances[index - 1]?.[at - 1] === less) slips.unshift({ at: --at, wanted: line[at], got: typed[--index] });
    else if (distances[index][at - 1] === less) slips.unshift({ at: --at, wanted: line[at] });
    else if (distances[index - 1]?.[at] === less) slips.unshift({ at, got: typed[--index] });
    else [index, at] = [index - 1, at - 1];
  }
  return { reached, slips };
}

class Attempt {
  reached = 0;
  /** The slips that are still in the text. */
  slips = [];
  /** False once some text has come from elsewhere than the keys. */
  isTimed = true;
  #figures = { characters: 0, ms: 0, presses: 0, misses: 0 };
  #outcomes = new Map();
  #lastEdit = null;
  #inStride = false;

  constructor(line) {
    this.line = [...line];
  }

  /** Take in the field's text after an edit, which either `pressed` a key or took something away. */
  follow(text, pressed, time) {
    const { reached, slips } = this;
    Object.assign(this, align([...text], this.line));
    const waited = this.#lastEdit === null ? 0 : Math.min(time - this.#lastEdit, PAUSE_MS);
    const missed = pressed && this.slips.length > slips.length;
    const advanced = pressed && !missed && this.reached === reached + 1;

    this.#figures.ms += waited;
    this.#figures.presses += pressed;
    this.#figures.misses += missed;
    // A character is judged by the first try at it, and timed only straight after another that was right.
    if ((missed || advanced) && reached < this.line.length && !this.#outcomes.has(reached)) {
      const ms = advanced && this.#inStride && waited < PAUSE_MS ? waited : null;
      this.#outcomes.set(reached, { char: this.line[reached], missed, ms });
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

  /** The line's `figures` and each character's outcome. The clock starts with the first character, so that is left out. */
  get result() {
    if (!this.isTimed || !this.isAtEnd || !this.#figures.ms) return null;
    const characters = Math.max(0, this.line.length - 1 - this.slips.length);
    return { figures: { ...this.#figures, characters }, outcomes: [...this.#outcomes.values()] };
  }
}

/** Characters a minute. */
const speedOf = ({ characters, ms }) => (60_000 * characters) / ms;
const accuracyOf = ({ presses, misses }) => 1 - misses / presses;
