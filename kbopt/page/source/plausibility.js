// Whether pasted text is sound, by the tests of kbopt/text/plausibility.py and its Persian part, which give the reasons.

import { LOOKUPS } from "./lookups.js";
import { sum } from "./numbers.js";

/** @import { Counts } from "./types.js" */
/** @typedef {Map<string, number>} Tally */

const FEW_LETTERS = 50;
const VARIED_PAIRS = 80;
/** The second bytes of the commonest Persian letters in UTF-8, and the first ones as two code pages show them. */
const SECOND_BYTES = "§„†‡ˆ±¯¨³Œ©²";
const FIRST_BYTES = ["طظغع", "ØÙÛÚ"];
const WINDOWS_1256_AS_1252 = "ÇÑÏäåæãÈÊÓí";

const { counted, isLetter, isPersian, kindredLetters, ownLetters } = LOOKUPS.spelling;

/**
 * The name of the string that says why kbopt would refuse the text, if it would.
 * @type {(text: string, counts: Counts) => string | undefined}
 */
export function faultOf(text, counts) {
  const characters = tally(text);
  const letters = sum(counts.singles.filter((_, index) => isLetter[index]));
  const joined = sum(
    counts.pairs.flatMap((row, first) => row.filter((_, second) => isLetter[first] && isLetter[second])),
  );
  const unshaped = text.replace(/[\ufb50-\ufdf9\ufdfd-\ufefc]/g, (form) => form.normalize("NFKC"));
  const untyped = [...tally(unshaped)].filter(([char]) => /\p{L}/u.test(char) && !ownLetters.includes(char));
  /** @param {(char: string) => boolean} isWanted */
  const untypedCounts = (isWanted) => untyped.filter(([char]) => isWanted(char)).map(([, count]) => count);
  const kindred = untypedCounts((char) => kindredLetters.includes(char)).sort((a, b) => b - a);
  const others = sum(untypedCounts((char) => !kindredLetters.includes(char)));
  const otherScript = isPersian
    ? 0
    : others - sum(untypedCounts((char) => char < "\x80" && !kindredLetters.includes(char)));

  if (isGarbled(characters, letters, others)) return "garbled";
  const isDrowned = (letters < FEW_LETTERS ? others : otherScript) > 20 * letters;
  if (!letters || isDrowned || (others > letters && joined < 0.3 * letters)) return "noSymbols";
  const areOldForms = isPersian && sum(kindred.slice(2)) < 0.005 * letters;
  if (sum(kindred) >= Math.max(10, 0.04 * letters) && !areOldForms) return "otherLanguage";
  return isPersian ? persianFault(characters, counts, letters, letters - joined) : undefined;
}

/** @type {(text: string) => Tally} */
function tally(text) {
  const counts = new Map();
  for (const char of text) counts.set(char, (counts.get(char) ?? 0) + 1);
  return counts;
}

/** @type {(characters: Tally, letters: number, others: number) => boolean} */
function isGarbled(characters, letters, others) {
  /** @param {string} wanted */
  const among = (wanted) => [...wanted].flatMap((char) => characters.get(char) ?? []);
  const [seconds, accented] = [among(SECOND_BYTES), among(WINDOWS_1256_AS_1252)];
  const isMisread = FIRST_BYTES.some((bytes) => {
    const firsts = sum(among(bytes));
    const wholly = seconds.length >= 2 && firsts >= 0.6 * letters && sum(seconds) >= 0.3 * firsts;
    const partly = seconds.length >= 9 && sum(seconds) >= 0.005 * letters;
    return firsts >= sum(seconds) && (wholly || partly);
  });
  const isLatinized = accented.length >= 9 && sum(accented) >= 0.05 * letters + 0.2 * others;
  return isMisread || isLatinized || (letters >= FEW_LETTERS && sum(among("\ufffd")) >= Math.max(10, 0.02 * letters));
}

/** @type {(characters: Tally, counts: Counts, letters: number, words: number) => string | undefined} */
function persianFault(characters, counts, letters, words) {
  /** @param {string} wanted */
  const share = (wanted) => sum([...wanted].map((letter) => counts.singles[counted.indexOf(letter)])) / letters;
  const isQuestioned = (characters.get("?") ?? 0) >= Math.max(10, 0.05 * letters);
  if (letters >= FEW_LETTERS && isQuestioned && share("ی") < 0.01) return "garbled";

  const pairs = letterPairs(counts).flatMap((row, first) =>
    row.flatMap((count, second) => (count ? { first, second, weight: Math.sqrt(count) } : [])),
  );
  if (pairs.length < VARIED_PAIRS) return undefined;
  const articles = counts.pairs[counted.indexOf("ا")][counted.indexOf("ل")];
  if (articles >= 0.15 * words && share("پچژگ") < 0.003) return "otherLanguage";
  const usual = letterPairs(LOOKUPS.corpora.general);
  const backward = pairs.map(
    ({ first, second, weight }) => weight * Math.log((usual[second][first] + 10) / (usual[first][second] + 10)),
  );
  return sum(backward) > 0.3 * sum(pairs.map(({ weight }) => weight)) ? "reversed" : undefined;
}

/**
 * Pairs of Persian letters, which come first in the alphabet, with a last row and column for the ends of a word.
 * @param {Counts} counts
 */
function letterPairs({ pairs }) {
  const ends = isLetter.indexOf(false);
  /** @type {number[][]} */
  const folded = Array.from({ length: ends + 1 }, () => Array(ends + 1).fill(0));
  for (const [first, row] of pairs.entries()) {
    for (const [second, count] of row.entries()) folded[Math.min(first, ends)][Math.min(second, ends)] += count;
  }
  folded[ends][ends] = 0;
  return folded;
}
