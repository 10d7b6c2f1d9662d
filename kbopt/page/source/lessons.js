// What each lesson teaches.

import { strokeOf } from "./layout.js";
import { KEYS, KNOWN, LOOKUPS, SPACE } from "./lookups.js";
import { TIMING, TRIAL } from "./progress_format.js";

/** @import { Chars, Lesson, Place } from "./types.js" */

const ROWS_OUTWARD = ["home", "top", "bottom"];
const FEWEST_SENTENCES = 10;

/** @param {string} word */
const isBalanced = (word) => word.split(/[\p{Ps}\p{Pi}]/u).length === word.split(/[\p{Pe}\p{Pf}]/u).length;
const WORDS = [...new Set([...LOOKUPS.words, ...LOOKUPS.sentences.flatMap((sentence) => sentence.split(" "))])].filter(
  isBalanced,
);
const TAUGHT = [...new Set([...WORDS, ...LOOKUPS.sentences].join(" "))];

/**
 * How each character of the lines is typed on a layout. A key that the browser does not report types nothing here.
 * @type {(chars: Chars) => Map<string, Place>}
 */
function strokesOn(chars) {
  const strokes = new Map();
  for (const char of TAUGHT) {
    const stroke = strokeOf(char, chars, LOOKUPS.models[0]);
    if (stroke && (LOOKUPS.isPhone || KEYS[stroke.key].code)) strokes.set(char, stroke);
  }
  return strokes;
}

/** @type {(id: string, chars: Chars, strokes: Map<string, Place>, fresh?: string[], moved?: string[]) => Lesson} */
function makeLesson(id, chars, strokes, fresh = [], moved = []) {
  /** @param {string} text */
  const isTypable = (text) => [...text].every((char) => char === " " || strokes.has(char));
  const sentences = LOOKUPS.sentences.filter(isTypable);
  if (!strokes.has(" ")) strokes.set(" ", { key: SPACE, level: "plain" });
  const words = WORDS.filter(isTypable);
  return {
    id,
    chars,
    strokes,
    fresh,
    moved,
    waiting: [],
    words,
    sentences: sentences.length < FEWEST_SENTENCES ? [] : sentences,
  };
}

/** @param {string} char */
const isEssential = (char) => LOOKUPS.models[0].symbols.includes(char) || char in LOOKUPS.models[0].countsAs;

/**
 * The first timing, then one lesson for each stage of a plan.
 * @type {(layouts: { chars: Chars }[]) => Lesson[]}
 */
function stageLessons(layouts) {
  const strokes = layouts.map(({ chars }) => strokesOn(chars));
  return layouts.map(({ chars }, number) => {
    if (!number) return makeLesson(TIMING, chars, strokes[0]);
    const [before, now] = strokes.slice(number - 1);
    const moved = [...now.keys()].filter((char) => now.get(char) !== before.get(char));
    // A place where a character only waits is not worth learning well.
    const lasting = moved.filter((char) => now.get(char) === strokes.at(-1)?.get(char));
    const plain = lasting.filter((char) => now.get(char)?.level === "plain");
    const waiting = moved.filter((char) => !lasting.includes(char) && now.get(char)?.level === "plain");
    return { ...makeLesson(`stage-${number}`, chars, now, plain.length ? plain : lasting, moved), waiting };
  });
}

/**
 * The first timing on the `known` layout, then the new one from its home row outward.
 * @type {(known: Chars, chars: Chars) => Lesson[]}
 */
function rowLessons(known, chars) {
  const strokes = [...strokesOn(chars)];
  const ids = [...ROWS_OUTWARD, "rest"];
  /** @param {Place} place */
  const turn = ({ key, level }) =>
    ids.findIndex((id) => id === "rest" || (level === "plain" && id === KEYS[key].spot?.row));
  const lessons = ids.map((id, number) => {
    const added = strokes.filter(([, stroke]) => turn(stroke) === number).map(([char]) => char);
    return makeLesson(
      id,
      chars,
      new Map(strokes.filter(([, stroke]) => turn(stroke) <= number)),
      added.filter(isEssential),
      added,
    );
  });
  return [makeLesson(TIMING, known, strokesOn(known)), ...lessons];
}

/**
 * The course that leads to the layout `chars`.
 * @param {Chars} chars
 */
export function lessonsFor(chars) {
  if (!LOOKUPS.isPhone) return LOOKUPS.isPlan ? stageLessons(LOOKUPS.layouts) : rowLessons(KNOWN.chars, chars);
  // A phone's keys are in plain sight, so a single layout is learnt all at once.
  const lessons = stageLessons(LOOKUPS.isPlan ? LOOKUPS.layouts : [KNOWN, { chars }]);
  if (!LOOKUPS.isPlan) lessons[1].id = "moved";
  return [...lessons, makeLesson(TRIAL, chars, strokesOn(chars))];
}
