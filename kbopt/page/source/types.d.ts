// What kbopt/page/document.py writes into the page, and the values that several modules share.

import type { BoardLookups, Chars, Level, Place, Spot, Strings } from "./common/types.js";

export type { Chars, Level, Levels, Place } from "./common/types.js";

export interface Stroke extends Place {
  /** On a phone, the milliseconds for which the key is held. */
  effort: number;
}

export type Span = "singles" | "pairs" | "skips" | "triples";

/** A number under one index for each press. */
export type Amounts = number | Amounts[];

/** By the index of each counted character. The gap between words comes last. */
export interface Counts {
  singles: number[];
  pairs: number[][];
  /** As `pairs`, but with the text's first press in place of the gap after its last. */
  leading: number[][];
  skips: number[][];
  /** Perhaps only those that the models need. */
  triples: Record<number, Record<number, Record<number, number>>>;
}

export type Term = { name: string; weight: number } & (
  | { span: "singles" }
  | { span: Exclude<Span, "singles">; amounts: Amounts; rowOf: number[] }
);

/** A model's costs on one keyboard. */
export interface Costs {
  keyboard: string;
  /** Every place, in the order in which a typist prefers them. */
  strokes: Stroke[];
  terms: Term[];
}

export interface Model extends Costs {
  name: string;
  options: string;
  symbols: string[];
  countsAs: Record<string, string>;
  seenAs: (string | null)[];
  /** On another board, if this one lacks keys of the standard. */
  forStandard: Costs | null;
}

export interface Spelling {
  starts: number[];
  tokens: number[];
  sequences: number[];
  joined: number[][];
  isLetter: boolean[];
  halfSpace: number;
  names: Record<string, number>;
  counted: string;
  isPersian: boolean;
  /** Letters that are no sign of another language. */
  ownLetters: string;
  /** The other letters of their script. */
  kindredLetters: string;
}

export interface Fit {
  base_ms: number;
  coefficients: Record<string, number>;
  covariance: number[][];
}

export interface Guess {
  modifier_ms: number;
  space: number;
  lands_after_space: boolean;
}

export interface Timing {
  meanMs: number;
  sigmas: number;
  fits: Fit[];
  guesses: Guess[];
  /** By the keyboard's name, and then by key. */
  boards: Record<string, { moves: Record<string, number[][]>; landings: Record<string, number[]>; isSpace: boolean[] }>;
}

export interface Layout {
  name: string;
  chars: Chars;
}

export interface Lookups extends BoardLookups {
  isPlan: boolean;
  longPressMs: number;
  /** The modifiers of each level. */
  levels: Record<Level, string[]>;
  /** From the one that the typist knows to the one to learn. */
  layouts: (Layout & { spots: (Spot | null)[] })[];
  standard: Layout & { isDefault: boolean };
  course: string;
  fileHeads: { same: string; edited: [beforeCode: string, afterCode: string] };
  models: Model[];
  corpora: Record<string, Counts>;
  spelling: Spelling;
  timing: Timing;
  /** How much of a text a layout may be unable to type, and still be scored. */
  rareShare: number;
  strings: Strings;
  words: string[];
  sentences: string[];
  fontLicence: string;
}

/** Its lines keep to the characters of its `strokes`. */
export interface Lesson {
  id: string;
  chars: Chars;
  strokes: Map<string, Place>;
  /** What must be learnt before the next lesson. */
  fresh: string[];
  /** What gets some extra practice. */
  moved: string[];
  /** What a later stage moves again. */
  waiting: string[];
  words: string[];
  sentences: string[];
}

export interface Figures {
  lines: number;
  characters: number;
  ms: number;
  presses: number;
  misses: number;
}

/** The first try at one character of a line. */
export interface Outcome {
  char: string;
  missed: boolean;
  ms: number | null;
}

export interface LineResult {
  figures: Figures;
  outcomes: Outcome[];
}

export interface Day extends Figures {
  date: string;
  lesson: string;
}

export interface KeyRecord {
  presses: number;
  missed: number;
  timed: number;
  ms: number;
  /** Set for good once its lesson is learnt. */
  passed?: true;
}

/** As docs/formats.md describes it. */
export interface SavedProgress {
  format: string;
  version: number;
  course: string;
  lesson: string;
  timing: Figures;
  days: Day[];
  keys: Record<string, KeyRecord>;
}
