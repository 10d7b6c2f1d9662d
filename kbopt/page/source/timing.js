// Typing time, estimated as in kbopt/cost/timing.py.

import { strokeOf } from "./layout.js";
import { LOOKUPS } from "./lookups.js";
import { dot, sum } from "./numbers.js";

/** @import { Chars, Costs, Counts, Fit, Guess } from "./types.js" */
/** @typedef {{ chars: Chars, costs: Costs }} Side A layout on its keyboard. */
/** @typedef {{ count: number, amounts: Record<string, number>, besideSpace: boolean, modifiers: number }} Interval */
/** @typedef {{ total: number, slopes: number[] }} Time */
/** @typedef {{ estimate: number, low: number, high: number }} TimeRatio */

const { meanMs, sigmas, fits, guesses, boards } = LOOKUPS.timing;

/**
 * A practised typist's time, divided by that on the standard. The range spans every fit under every guess.
 * @type {(ours: Side, standard: Side, counts: Counts) => TimeRatio}
 */
export function timeRatio(ours, standard, counts) {
  const sides = [ours, standard];
  const typed = [...LOOKUPS.spelling.counted].map((char) =>
    sides.every(({ chars, costs }) => strokeOf(char, chars, costs)) ? char : null,
  );
  const intervals = sides.map((side) => intervalsOf(side, typed, counts));
  const ratios = fits.flatMap((fit) => {
    const timers = intervals.map((each) => timerOf(each, fit));
    return guesses.map((guess) => {
      const [a, b] = timers.map((timeUnder) => timeUnder(guess));
      // The delta method, on the logarithm of the ratio.
      const change = a.slopes.map((slope, index) => slope - b.slopes[index]);
      const variance = sum(fit.covariance.map((row, index) => change[index] * dot(row, change)));
      return { middle: a.total / b.total, margin: Math.exp(sigmas * Math.sqrt(variance)) };
    });
  });
  return {
    estimate: ratios[0].middle,
    low: Math.min(...ratios.map(({ middle, margin }) => middle / margin)),
    high: Math.max(...ratios.map(({ middle, margin }) => middle * margin)),
  };
}

/**
 * One for each pair that occurs. What is not `typed` on both layouts is a gap, and incurs no term.
 * @type {(side: Side, typed: (string | null)[], counts: Counts) => Interval[]}
 */
function intervalsOf({ chars, costs }, typed, counts) {
  const { moves, landings, isSpace } = boards[costs.keyboard];
  const strokes = typed.map((char) => (char ? strokeOf(char, chars, costs) : undefined));
  return counts.leading.flatMap((row, before) =>
    row.flatMap((count, after) => {
      if (!count) return [];
      const [from, to] = [strokes.at(before), strokes.at(after)];
      /** @type {Interval["amounts"]} */
      const amounts = {};
      for (const [name, table] of Object.entries(moves)) amounts[name] = from && to ? table[from.key][to.key] : 0;
      for (const [name, table] of Object.entries(landings)) amounts[name] = to ? table[to.key] : 0;
      const besideSpace = !from || !to || isSpace[from.key] || isSpace[to.key];
      return { count, amounts, besideSpace, modifiers: to ? LOOKUPS.levels[to.level].length : 0 };
    }),
  );
}

/**
 * Gives, under any guess, the whole time and the slope of its logarithm in each coefficient.
 * The intervals are summed once for all the guesses, since each key that is typed may score the text again.
 * @type {(intervals: Interval[], fit: Fit) => (guess: Guess) => Time}
 */
function timerOf(intervals, fit) {
  const spaces = intervals.filter(({ besideSpace }) => besideSpace);
  const within = slowed(
    intervals.filter(({ besideSpace }) => !besideSpace),
    fit,
  );
  const landing = slowed(spaces, fit);
  const even = { total: sum(spaces.map(({ count }) => count)), slopes: landing.slopes.map(() => 0) };
  const held = sum(intervals.map(({ count, modifiers }) => count * modifiers));
  return (guess) => {
    const [beside, spaceMs] = [guess.lands_after_space ? landing : even, guess.space * meanMs];
    const total = fit.base_ms * within.total + spaceMs * beside.total + guess.modifier_ms * held;
    return {
      total,
      slopes: within.slopes.map((slope, index) => (fit.base_ms * slope + spaceMs * beside.slopes[index]) / total),
    };
  };
}

/**
 * How long the intervals take, in intervals that incur nothing, and the slope of that in each coefficient.
 * @type {(intervals: Interval[], fit: Fit) => Time}
 */
function slowed(intervals, { coefficients }) {
  const terms = Object.entries(coefficients);
  const spent = intervals.map(
    ({ count, amounts }) => count * Math.exp(sum(terms.map(([name, value]) => value * amounts[name]))),
  );
  return {
    total: sum(spent),
    slopes: terms.map(([name]) =>
      dot(
        spent,
        intervals.map(({ amounts }) => amounts[name]),
      ),
    ),
  };
}
