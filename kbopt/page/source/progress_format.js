// Progress as it is stored and saved: figures for the first timing, for each day and for each key. None of it is text.

import { LOOKUPS } from "./lookups.js";

/** @import { Day, Figures, KeyRecord, SavedProgress } from "./types.js" */

const STAMP = { format: "kbopt-progress", version: 1 };

export const TIMING = "timing";
/** A phone's last lesson, which has lines like those of the first timing. */
export const TRIAL = "trial";
/** @type {Figures} */
export const NO_FIGURES = { lines: 0, characters: 0, ms: 0, presses: 0, misses: 0 };
/** @type {KeyRecord} */
export const NO_RECORD = { presses: 0, missed: 0, timed: 0, ms: 0 };

/** @returns {SavedProgress} */
export const freshProgress = () => ({
  ...STAMP,
  course: LOOKUPS.course,
  lesson: TIMING,
  timing: NO_FIGURES,
  days: [],
  keys: {},
});

/** @type {(a: Figures, b: Figures) => Figures} */
export const addFigures = (a, b) => ({
  lines: a.lines + b.lines,
  characters: a.characters + b.characters,
  ms: a.ms + b.ms,
  presses: a.presses + b.presses,
  misses: a.misses + b.misses,
});

/**
 * The progress in a saved text, with nothing else of it, or the name of the string that says what is wrong.
 * @type {(text: string) => SavedProgress | string}
 */
export function parseProgress(text) {
  try {
    const saved = JSON.parse(text);
    check(saved.format === STAMP.format && Number.isInteger(saved.version));
    if (saved.version > STAMP.version) return "newerProgress";
    if (saved.course !== LOOKUPS.course) return "otherProgress";
    const timing = figuresIn(saved.timing);
    return {
      ...freshProgress(),
      lesson: lessonIn(saved.lesson),
      // A timing without one right character is no speed to compare with.
      timing: timing.characters ? timing : NO_FIGURES,
      days: saved.days.map(dayIn),
      keys: Object.fromEntries(
        Object.entries(saved.keys).map(([name, key]) => [matching(name, /^\w+ \w+ \d+$/), recordIn(key)]),
      ),
    };
  } catch {
    return "notProgress";
  }
}

/** @param {unknown} isValid */
function check(isValid) {
  if (!isValid) throw new RangeError();
}

/** @type {(text: string, pattern: RegExp) => string} */
function matching(text, pattern) {
  check(typeof text === "string" && pattern.test(text));
  return text;
}

/** @type {<Shape extends object>(saved: Record<string, any>, shape: Shape) => Shape} */
function numbersIn(saved, shape) {
  const names = Object.keys(shape);
  check(names.every((name) => Number.isFinite(saved[name]) && saved[name] >= 0));
  return { ...shape, ...Object.fromEntries(names.map((name) => [name, saved[name]])) };
}

/** @param {string} saved */
const lessonIn = (saved) => matching(saved, /^(timing|home|top|bottom|rest|moved|trial|stage-\d+)$/);

/** @type {(saved: KeyRecord) => KeyRecord} */
const recordIn = (saved) => ({ ...numbersIn(saved, NO_RECORD), ...(saved.passed === true && { passed: true }) });

/** @param {Figures} saved */
function figuresIn(saved) {
  check(!saved.lines || (saved.ms && saved.presses));
  return numbersIn(saved, NO_FIGURES);
}

/** @param {Day} saved */
function dayIn(saved) {
  check(saved.lines && !Number.isNaN(Date.parse(saved.date)));
  return { date: matching(saved.date, /^\d{4}-\d\d-\d\d$/), lesson: lessonIn(saved.lesson), ...figuresIn(saved) };
}
