// What the common modules take. kbopt/page/board_lookups.py writes it.

export type Strings = Record<"en" | "fa", Record<string, string>>;

export type Level = "plain" | "shift" | "altgr" | "altgr_shift" | "ctrl_shift" | "long_press";

/** What one key types. An empty place has "". `long_press` has a line for each choice. */
export type Levels = Record<Level, string>;

/** A layout: the levels of each key, in the order of the keys. None is ever changed in place. */
export type Chars = Levels[];

/** A key, by its position among the keys, at one level. */
export interface Place {
  key: number;
  level: Level;
}

/** Where a key lies, in key widths, and what presses it. */
export interface Spot {
  x: number;
  y: number;
  width: number;
  row: string;
  hand: "left" | "right" | "neither";
  finger: string;
  resting: boolean;
}

export interface Key {
  /** As XKB names it. */
  name: string;
  cap: string;
  /** As `KeyboardEvent.code` names it. */
  code: string | null;
  /** Whether it has a job of its own where the layout gives it no character. */
  isCommand: boolean;
  fileRow: number;
  /** Null for a key that the board lacks, which is not drawn. */
  spot: Spot | null;
}

export interface BoardLookups {
  isPhone: boolean;
  keys: Key[];
  /** The attributes of an element that holds the layout's own language. */
  writing: { lang: string; dir: string };
  /** For text that has no shape of its own. */
  labels: Record<string, string>;
}

export interface View {
  chars: Chars;
  /** A dot marks each key that differs from this. */
  before?: Chars;
  /** By key. The largest gets the strongest colour. */
  loads?: number[];
  level?: Level;
  maySwap?: boolean;
  /** Whether a touch types, which is the page's own job. */
  mayType?: boolean;
  /** By key, in place of the keys' own. A phone's layout may have other rows than the last one. */
  spots?: (Spot | null)[];
}
