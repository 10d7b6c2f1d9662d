// A layout's cost beside the standard's, by the rules of kbopt/cost/evaluator.py.

import { sameChars, strokeOf } from "./layout.js";
import { KEYS, LOOKUPS } from "./lookups.js";
import { sum } from "./numbers.js";
import { runsOf, runsWithSpaces, wayOf } from "./presses.js";
import { timeRatio } from "./timing.js";

/** @import { Side, TimeRatio } from "./timing.js" */
/** @import { Amounts, Chars, Counts, Model, Stroke } from "./types.js" */
/** @typedef {{ problem: string, missing?: string[] }} Problem The name of its string, and the characters at fault. */
/**
 * @typedef {object} Assessment
 * @property {Record<string, number>} cost Each term per symbol, and their `total`. A phone's terms are without their weights.
 * @property {Record<string, number>} baseline The same for the standard.
 * @property {number} ratio
 * @property {TimeRatio | null} time None on a phone, whose cost is a time already.
 * @property {number} symbols How many were counted.
 * @property {string[]} leftOut Rare symbols that either layout lacks.
 * @property {string} keyboard What the layout was scored on.
 * @property {number[]} loads How often each key is pressed.
 */

/**
 * The figures, or the `problem` for which kbopt would refuse to give them.
 * @type {(chars: Chars, counts: Counts, model: Model) => Assessment | Problem}
 */
export function assess(chars, counts, model) {
  const standard = { chars: LOOKUPS.standard.chars, costs: model.forStandard ?? model };
  const ours = { chars, costs: needsStandardsBoard(chars, model) ? standard.costs : model };
  const seen = model.seenAs.map((symbol, index) => (counts.singles[index] ? symbol : null));
  /** @param {(symbol: string) => boolean} isWanted */
  const occurrences = (isWanted) =>
    sum(seen.map((symbol, index) => (symbol && isWanted(symbol) ? counts.singles[index] : 0)));
  const hasLetters = counts.singles.some((count, index) => count && LOOKUPS.spelling.isLetter[index]);
  if (!hasLetters || !seen.some(Boolean)) return { problem: "noSymbols" };

  const leftOut = model.symbols.filter(
    (symbol) => seen.includes(symbol) && !(wayOn(ours, symbol) && wayOn(standard, symbol)),
  );
  const symbols = occurrences((symbol) => !leftOut.includes(symbol));
  const lacking = occurrences((symbol) => leftOut.includes(symbol));
  if (lacking / (lacking + symbols) >= LOOKUPS.rareShare) return { problem: "cannotType", missing: leftOut };

  const scored = seen.map((symbol) => (symbol && !leftOut.includes(symbol) ? symbol : null));
  const { cost, loads } = typing(ours, scored, counts, symbols);
  const { cost: baseline } = typing(standard, scored, counts, symbols);
  if (baseline.total <= 0 || cost.total <= 0) return { problem: "noRatio" };
  const time = LOOKUPS.isPhone ? null : timeRatio(ours, standard, counts);
  return {
    cost,
    baseline,
    ratio: cost.total / baseline.total,
    time,
    symbols,
    leftOut,
    keyboard: ours.costs.keyboard,
    loads,
  };
}

/**
 * The standard does, and so does a layout that needs keys which the model's board lacks.
 * @type {(chars: Chars, model: Model) => boolean}
 */
function needsStandardsBoard(chars, model) {
  /** @param {string} symbol */
  const isCutOff = (symbol) =>
    !strokeOf(symbol, chars, model) && chars.some((levels) => Object.values(levels).includes(symbol));
  return sameChars(chars, LOOKUPS.standard.chars) || model.symbols.some(isCutOff);
}

/** @type {(side: Side, symbol: string) => string[] | undefined} */
function wayOn({ chars, costs }, symbol) {
  return wayOf(symbol, (char) => {
    const stroke = strokeOf(char, chars, costs);
    return stroke && (char === symbol || stroke.level !== "long_press");
  });
}

/**
 * `scored` has, for each counted character, the symbol that it is typed as.
 * @type {(side: Side, scored: (string | null)[], counts: Counts, counted: number) => Pick<Assessment, "cost" | "loads">}
 */
function typing(side, scored, counts, counted) {
  const ways = scored.map((symbol) => (symbol && wayOn(side, symbol)) || []);
  const runs = (LOOKUPS.isPhone ? runsWithSpaces : runsOf)(counts, ways);
  const presses = counted + sum(runs.singles.map(({ symbols, count }) => (symbols[0] === " " ? count : 0)));
  const strokes = /** @type {Record<string, Stroke>} */ (
    Object.fromEntries([...ways.flat(), " "].map((symbol) => [symbol, strokeOf(symbol, side.chars, side.costs)]))
  );
  /** @type {Assessment["cost"]} */
  const cost = {};
  const held = LOOKUPS.isPhone ? sum(runs.singles.map(({ symbols, count }) => count * strokes[symbols[0]].effort)) : 0;
  let total = 0;
  for (const term of side.costs.terms) {
    /** @param {string[]} symbols */
    const amountOf = (symbols) =>
      term.span === "singles"
        ? strokes[symbols[0]].effort
        : amountAt(
            term.amounts,
            symbols.map((symbol) => term.rowOf[strokes[symbol].key]),
          );
    const amount = (held + sum(runs[term.span].map(({ symbols, count }) => count * amountOf(symbols)))) / presses;
    cost[term.name] = LOOKUPS.isPhone ? amount : term.weight * amount;
    total += term.weight * amount;
  }
  const loads = KEYS.map(() => 0);
  for (const { symbols, count } of runs.singles) {
    // The space bar would make every letter look pale.
    if (symbols[0] !== " ") loads[strokes[symbols[0]].key] += count;
  }
  return { cost: { ...cost, total }, loads };
}

/** @type {(amounts: Amounts, rows: number[], depth?: number) => number} */
const amountAt = (amounts, rows, depth = 0) =>
  typeof amounts === "number" ? amounts : amountAt(amounts[rows[depth]], rows, depth + 1);
