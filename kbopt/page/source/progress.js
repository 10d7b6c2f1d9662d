// What the typed lines add up to, and when a key or a lesson counts as learnt.

import { speedOf } from "./attempt.js";
import { KEYS, LEVELS } from "./lookups.js";
import { addFigures, NO_FIGURES, NO_RECORD, TIMING, TRIAL } from "./progress_format.js";
import { ProgressStore } from "./progress_store.js";

/** @import { Figures, Lesson, LineResult, Place } from "./types.js" */

export const TIMING_LINES = 4;
/** When a key counts as learnt. The `share` is of the first timing's speed; without that, the goal is `speed`. */
export const GOAL = { presses: 30, accuracy: 0.9, share: 2 / 3, speed: 100 };
/** A key's averages follow about this many of its latest presses. */
const MEMORY = 20;
const SLOWER_BY_MODIFIER = 0.5;

/** @type {(char: string, lesson: Lesson) => Place} */
export const placeIn = (char, lesson) => /** @type {Place} */ (lesson.strokes.get(char));

/**
 * A character starts afresh in each new place, and keeps its figures for as long as it stays.
 * @type {(char: string, lesson: Lesson) => string}
 */
export function recordName(char, lesson) {
  const { key, level } = placeIn(char, lesson);
  return `${KEYS[key].name} ${level} ${char.codePointAt(0)}`;
}

export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

export class Progress extends ProgressStore {
  /**
   * The lines so far of a new timing, which takes the old one's place only when it is whole.
   * @type {Figures | null}
   */
  retiming = null;

  /** @param {Lesson} lesson */
  enter({ id }) {
    if (id !== this.data.lesson) this.change((data) => Object.assign(data, { lesson: id }));
  }

  /**
   * @param {Lesson} lesson
   * @param {LineResult} result
   * @param {Lesson[]} lessons The whole course.
   */
  record(lesson, { figures, outcomes }, lessons) {
    this.#keepLearnt(lessons);
    this.change((data) => {
      data.lesson = lesson.id;
      if (lesson.id !== TIMING) {
        const day = data.days.find((day) => day.date === today() && day.lesson === lesson.id);
        if (day) Object.assign(day, addFigures(day, figures));
        else data.days.push({ date: today(), lesson: lesson.id, ...figures });
      } else if (this.retiming) {
        this.retiming = addFigures(this.retiming, figures);
        if (this.retiming.lines === TIMING_LINES) [data.timing, this.retiming] = [this.retiming, null];
      } else if (data.timing.lines < TIMING_LINES) {
        data.timing = addFigures(data.timing, figures);
      }
      for (const { char, missed, ms } of outcomes) {
        const name = recordName(char, lesson);
        const key = { ...NO_RECORD, ...data.keys[name] };
        key.missed += (Number(missed) - key.missed) / Math.min(++key.presses, MEMORY);
        if (ms !== null) key.ms += (ms - key.ms) / Math.min(++key.timed, MEMORY);
        data.keys[name] = key;
      }
    });
  }

  /**
   * A lesson stays learnt, although its keys slow down among the next lesson's.
   * @param {Lesson[]} lessons
   */
  #keepLearnt(lessons) {
    const learnt = lessons.filter((lesson) => this.hasLearnt(lesson));
    const names = learnt.flatMap((lesson) => lesson.fresh.map((char) => recordName(char, lesson)));
    this.change(({ keys }) => {
      for (const name of names) keys[name] = { ...NO_RECORD, ...keys[name], passed: true };
    });
  }

  timeAgain() {
    this.retiming = NO_FIGURES;
  }

  /** The figures of the first timing, once that is whole. */
  get timing() {
    const { timing } = this.data;
    return timing.lines >= TIMING_LINES ? timing : null;
  }

  /** Today's lines of the second timing. */
  get trial() {
    return this.data.days.find(({ date, lesson }) => date === today() && lesson === TRIAL) ?? NO_FIGURES;
  }

  get goalSpeed() {
    const { timing } = this;
    return timing ? GOAL.share * speedOf(timing) : GOAL.speed;
  }

  /**
   * How a character is going in its place in that lesson. `pace` is 1 at the goal, and `learnt` runs from 0 to 1.
   * @param {string} char
   * @param {Lesson} lesson
   */
  of(char, lesson) {
    const { presses, missed, ms, passed } = this.data.keys[recordName(char, lesson)] ?? NO_RECORD;
    const speed = ms && 60_000 / ms;
    const accuracy = 1 - missed;
    const pace = (speed * (1 + SLOWER_BY_MODIFIER * LEVELS[placeIn(char, lesson).level].length)) / this.goalSpeed;
    const learnt = passed ? 1 : Math.min(1, presses / GOAL.presses, pace, accuracy / GOAL.accuracy);
    return { char, presses, speed, accuracy, pace, learnt };
  }

  /** @param {Lesson} lesson */
  hasLearnt(lesson) {
    if (lesson.id === TIMING) return Boolean(this.timing);
    if (lesson.id === TRIAL) return this.trial.lines >= TIMING_LINES;
    return lesson.fresh.every((char) => this.of(char, lesson).learnt === 1);
  }
}
