// The lines that are drawn for a lesson.

import { sum } from "./numbers.js";
import { TIMING, TRIAL } from "./progress_format.js";

/** @import { Progress } from "./progress.js" */
/** @import { Lesson } from "./types.js" */

const LINE_LENGTH = 36;

/**
 * How much practice each character wants: most if it is new and not yet learnt, and some if it is slow or missed.
 * @type {(lesson: Lesson, progress: Progress) => Map<string, number>}
 */
function needs(lesson, progress) {
  /** @param {string} char */
  const need = (char) => {
    const { presses, pace, accuracy, learnt } = progress.of(char, lesson);
    const slow = pace ? Math.min(1, Math.max(0, 1 / pace - 0.75)) : 0;
    const missed = Math.min(1, 5 * (1 - accuracy));
    const novelty = lesson.fresh.includes(char)
      ? 3 - 2.5 * learnt
      : lesson.moved.includes(char)
        ? 0.6 * (1 - learnt)
        : 0;
    return 0.05 + novelty + (slow + missed) * Math.min(1, presses / 5);
  };
  return new Map([...lesson.strokes.keys()].filter((char) => char !== " ").map((char) => [char, need(char)]));
}

/** @type {(items: string[], weightOf?: (item: string) => number) => string | undefined} */
function pick(items, weightOf = () => 1) {
  const weights = items.map(weightOf);
  let left = Math.random() * sum(weights);
  const index = weights.findIndex((weight) => {
    left -= weight;
    return left <= 0;
  });
  return items.at(index);
}

/**
 * Lines of words, which are dense in the keys that need practice, take turns with whole sentences.
 * @type {(lesson: Lesson, progress: Progress, recent: string[]) => string}
 */
export function drawLine(lesson, progress, recent) {
  const unseen = lesson.sentences.filter((sentence) => !recent.includes(sentence));
  const sentences = unseen.length ? unseen : lesson.sentences;
  if (lesson.id === TIMING || lesson.id === TRIAL) {
    // Rare marks would slow anyone down.
    /** @param {string[]} texts */
    const ordinary = (texts) => texts.filter((text) => /^[\p{L} \u200c.،؟]+$/u.test(text));
    return pick(ordinary(sentences)) ?? fillLine(() => pick(ordinary(lesson.words)));
  }

  const need = needs(lesson, progress);
  const focus = () => pick([...need.keys()], (char) => (need.get(char) ?? 0) ** 2);
  /** @param {string} text */
  const density = (text) => sum([...text].map((char) => need.get(char) ?? 0)) / text.length;
  /** @type {(texts: string[], char: string) => string[]} */
  const having = (texts, char) => texts.filter((text) => text.includes(char));
  if (sentences.length && recent.length % 2) {
    const fitting = having(sentences, focus() ?? "");
    return pick(fitting.length ? fitting : sentences, (sentence) => density(sentence) ** 3) ?? "";
  }
  const digits = [...need.keys()].filter((char) => /\p{Nd}/u.test(char));
  return fillLine((line) => {
    const char = focus();
    if (!char) return undefined;
    // So that the other needy keys get their turn in this line.
    need.set(char, 0.7 * (need.get(char) ?? 0));
    if (digits.includes(char)) return char + pick(digits) + pick(digits);
    // A letter's words come without the marks that they had in a sentence. A character in no word stands alone.
    const words = having(lesson.words, char).filter((word) => !/\p{L}/u.test(char) || !/[\p{P}\p{N}]/u.test(word));
    return pick(words, (word) => density(word) * (line.includes(word) ? 0.01 : 1)) ?? char;
  });
}

/** @param {(line: string[]) => string | undefined} nextWord */
function fillLine(nextWord) {
  /** @type {string[]} */
  const line = [];
  while (line.join(" ").length < LINE_LENGTH) {
    const word = nextWord(line);
    if (!word) break;
    line.push(word);
  }
  return line.join(" ");
}
