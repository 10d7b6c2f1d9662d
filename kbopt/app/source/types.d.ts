// What the server takes and gives. The modules of kbopt/app with these words in their names write it.

import type { BoardLookups, Chars } from "../../page/source/common/types.js";

export type Device = "desk" | "phone";

/** As in job.py. */
export interface Job {
  text: string;
  senders: string[];
  known: string;
  moves: number | null;
  keep_latin: boolean;
  /** By the XKB name of the key. */
  pins: Record<string, string>;
  model: string;
  keyboard: string | null;
  pair_table: string | null;
  weights: Record<string, number>;
  max_loads: Record<string, number>;
  time_limit: number;
}

/** A job that has been run. */
export interface Step {
  job: Job;
  device: Device;
  id: string;
  gain: number;
  isProved: boolean;
}

export interface Work {
  job: Job;
  device: Device;
  steps: Step[];
  /** The names of what was uploaded, by their ids. */
  files: Record<string, string>;
  /** What is to be installed, of the result with this id. */
  taking: { id?: string; published: boolean; stage: number | null };
  format?: string;
}

export interface Choices {
  texts: string[];
  timeLimit: number;
  devices: Record<
    Device,
    { defaults: Pick<Job, "known" | "moves" | "model"> } & Record<"known" | "model" | "keyboard" | "formats", string[]>
  >;
}

/** Text and the names of fields, in turn. */
export type Pieces = string[];

export interface Summary {
  letters: number;
  blend: number;
  formats: Record<string, number>;
  senders: { name: string; share: number; isCounted: boolean }[];
  folded: number;
  leftOut: Record<string, number>;
  notes: string[];
  skipped: { file: string; pieces: Pieces }[];
  skippedCount: number;
}

export interface Drawing {
  lookups: BoardLookups;
  chars: Chars;
  before: Chars;
  loads: number[];
  pinned: number[];
}

export interface Preview {
  drawing: Drawing;
  notices: Pieces[];
  weights: Record<string, number>;
  loads: string[];
}

export interface Standing {
  drawing: Drawing;
  gain: number;
  /** No layout gains more. Null until the proof begins. */
  mostGain: number | null;
}

export interface Change {
  metric: string;
  before: number;
  after: number;
}

export interface Outcome extends Standing {
  id: string;
  isProved: boolean;
  stoppedBy: "time limit" | "interrupt" | null;
  seconds: number;
  changedKeys: number;
  time: Record<"estimate" | "low" | "high", number>;
  better: Change[];
  worse: Change[];
  ratio: number;
  /** By term: the standard's, and this layout's. */
  costs: Record<string, [number, number]>;
  command: string;
}

/** As in advice.py. */
export interface Verdict {
  reason: string;
  advised: "own" | "published" | null;
  published: string | null;
  saving: number | null;
  gains: { own?: number; published?: number };
}

export interface Stage {
  changes: { char: string; waits: boolean }[];
  gain: number;
}

export interface Instruction {
  text: string;
  persian: string;
  lines: string[];
}

export interface Installing {
  drawing: Drawing;
  omissions: string[];
  install: Instruction[];
  removal: Instruction[];
}
