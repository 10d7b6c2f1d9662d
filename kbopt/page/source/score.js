// Sums of counts times the model's amounts.

import { sameChars } from "./layout.js";
import { KEYS, LOOKUPS } from "./lookups.js";
import { sum } from "./numbers.js";
import { strokeOf } from "./strokes.js";
import { timeRatio } from "./timing.js";

/** @import { TimeRatio } from "./timing.js" */
/** @import { Chars, Counts, Model, Stroke, Table } from "./types.js" */
/** @typedef {{ index: number, count: number, stroke: Stroke }} Press */
/** @typedef {Record<string, number>} Cost Each term per symbol, and their `total`. */
/** @typedef {{ cost: Cost, baseline: Cost, ratio: number, time: TimeRatio, symbols: number, keyboard: string }} Assessment */
/** @typedef {{ problem: string, missing?: string[] }} Problem The name of its string, and the characters at fault. */

/**
 * The counted characters that occur and that the model sees, each with how its symbol is typed, if it can be.
 * @type {(chars: Chars, counts: Counts, model: Model) => Press[]}
 */
function presses(chars, counts, model) {
  return model.seenAs.flatMap((symbol, index) => {
    const count = counts.singles[index];
    const stroke = symbol && count && strokeOf(symbol, chars, model);
    return stroke ? [{ index, count, stroke }] : [];
  });
}

/**
 * Down the counts by character and the amounts by key, one press at a time.
 * @type {(counted: Table | number | undefined, charged: Table | number, rowOf: number[], pressed: Press[]) => number}
 */
function incurred(counted, charged, rowOf, pressed) {
  if (!counted) return 0;
  if (typeof counted === "number" || typeof charged === "number") return Number(counted) * Number(charged);
  return pressed.reduce(
    (total, { index, stroke }) => total + incurred(counted[index], charged[rowOf[stroke.key]], rowOf, pressed),
    0,
  );
}

/**
 * There must be a press.
 * @type {(pressed: Press[], counts: Counts, model: Model) => Cost}
 */
function score(pressed, counts, model) {
  const symbols = sum(pressed.map((press) => press.count));
  /** @type {Cost} */
  const cost = {};
  for (const term of model.terms) {
    const total =
      term.span === "singles"
        ? sum(pressed.map(({ count, stroke }) => count * stroke.effort))
        : incurred(counts[term.span], term.amounts, term.rowOf, pressed);
    cost[term.name] = (term.weight * total) / symbols;
  }
  return { ...cost, total: sum(Object.values(cost)) };
}

/**
 * The rule of `model_for` in kbopt/cost/score.py: the standard, and a layout that needs keys which the board lacks.
 * @type {(chars: Chars, model: Model) => boolean}
 */
function needsBaseline(chars, model) {
  /** @param {string} symbol */
  const isCutOff = (symbol) =>
    !strokeOf(symbol, chars, model) && chars.some((levels) => Object.values(levels).includes(symbol));
  return sameChars(chars, LOOKUPS.standard.chars) || model.symbols.some(isCutOff);
}

/**
 * The layout beside the standard, or the `problem` for which kbopt would refuse to compare them.
 * @type {(chars: Chars, counts: Counts, model: Model) => Assessment | Problem}
 */
export function assess(chars, counts, model) {
  const onBaseline = { ...model, ...model.baseline };
  const used = needsBaseline(chars, model) ? onBaseline : model;
  const pressed = presses(chars, counts, used);
  const seen = new Set(model.seenAs.flatMap((symbol, index) => (symbol && counts.singles[index] ? symbol : [])));
  const missing = [...seen].filter((symbol) => !strokeOf(symbol, chars, used));
  const hasLetters = counts.singles.some((count, index) => count && LOOKUPS.spelling.isLetter[index]);
  if (!hasLetters || !seen.size) return { problem: "noSymbols" };
  if (missing.length) return { problem: "cannotType", missing };
  const cost = score(pressed, counts, used);
  const baseline = score(presses(LOOKUPS.standard.chars, counts, onBaseline), counts, onBaseline);
  if (baseline.total <= 0 || cost.total <= 0) return { problem: "noRatio" };
  const symbols = sum(pressed.map((press) => press.count));
  const time = timeRatio({ chars, costs: used }, { chars: LOOKUPS.standard.chars, costs: onBaseline }, counts);
  return { cost, baseline, ratio: cost.total / baseline.total, time, symbols, keyboard: used.keyboard };
}

/**
 * How often each key is pressed.
 * @type {(chars: Chars, counts: Counts, model: Model) => number[]}
 */
export function keyLoads(chars, counts, model) {
  const loads = KEYS.map(() => 0);
  for (const { stroke, count } of presses(chars, counts, model)) loads[stroke.key] += count;
  return loads;
}
