// Counts of characters as counts of presses, as in kbopt/cost/frequencies.py.

/** @import { Counts, Span } from "./types.js" */
/** @typedef {{ symbols: string[], count: number }} Run One to three presses, and how often they occur. */

/**
 * The presses that type a symbol: its own key, or else its base and a combining mark. None if the layout lacks it.
 * @type {(symbol: string, isTyped: (char: string) => unknown) => string[] | undefined}
 */
export function wayOf(symbol, isTyped) {
  const parts = symbol.normalize("NFD");
  // Unicode builds ئ on the Arabic yeh, and Persian typists build it on their own.
  const ways = [symbol, parts.replace("ي", "ی"), parts].map((way) => [...way]);
  return ways.find((way) => way.length <= 2 && way.every(isTyped));
}

/**
 * `ways` has the presses of each counted character. One with none is a gap.
 * @type {(counts: Counts, ways: string[][]) => Record<Span, Run[]>}
 */
export function runsOf(counts, ways) {
  /** @type {Record<Span, Run[]>} */
  const runs = { singles: [], pairs: [], skips: [], triples: [] };
  /** @type {(span: Span, count: number, ...symbols: string[]) => void} */
  const add = (span, count, ...symbols) => {
    if (count && symbols.every(Boolean)) runs[span].push({ symbols, count });
  };
  const first = counts.singles.map((_, index) => ways[index]?.[0] ?? "");
  const last = counts.singles.map((_, index) => ways[index]?.at(-1) ?? "");

  for (const [a, way] of ways.entries()) {
    for (const symbol of way) add("singles", counts.singles[a], symbol);
    if (way.length === 2) add("pairs", counts.singles[a], ...way);
    for (const b of ways.keys()) {
      add("pairs", counts.pairs[a][b], last[a], first[b]);
      add("skips", counts.skips[a][b], last[a], first[b]);
    }
  }
  for (const [a, b, c, count] of entriesOf(counts.triples)) {
    const presses = [last[a], ...(ways[b]?.length ? ways[b] : [""]), first[c]];
    add("triples", count, ...presses.slice(0, 3));
    if (presses.length === 3) continue;
    add("triples", count, ...presses.slice(1));
    // With two presses between them, the neighbours are no longer one apart.
    add("skips", -count, last[a], first[c]);
    add("skips", count, last[a], last[b]);
    add("skips", count, first[b], first[c]);
  }
  return runs;
}

/**
 * As `runsOf`, where each run of gaps is one press of the space bar. It is for a phone, whose terms are all of pairs.
 * @type {(counts: Counts, ways: string[][]) => Record<Span, Run[]>}
 */
export function runsWithSpaces(counts, ways) {
  const spaced = counts.singles.map((_, index) => (ways[index]?.length ? ways[index] : [" "]));
  const all = runsOf(counts, spaced);
  const pairs = all.pairs.filter(({ symbols }) => symbols.join("") !== "  ");
  const spaces = pairs.filter(({ symbols }) => symbols[1] === " ").map(({ count }) => ({ symbols: [" "], count }));
  const singles = [...all.singles.filter(({ symbols }) => symbols[0] !== " "), ...spaces];
  return { singles, pairs, skips: [], triples: [] };
}

/** @param {Counts["triples"]} triples */
function* entriesOf(triples) {
  for (const [a, seconds] of Object.entries(triples)) {
    for (const [b, thirds] of Object.entries(seconds)) {
      for (const [c, count] of Object.entries(thirds)) yield [Number(a), Number(b), Number(c), count];
    }
  }
}
