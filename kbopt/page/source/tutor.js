// A lesson under way: one line after another, and advice on what to do next.

import { onClick } from "./common/controls.js";
import { byId, fill } from "./common/dom.js";
import { formatNumber, say } from "./common/language.js";
import { Drill } from "./drill.js";
import { strokeOf } from "./layout.js";
import { drawLine } from "./lines.js";
import { LOOKUPS } from "./lookups.js";
import { TIMING_LINES } from "./progress.js";
import { lessonName, showProgress, summaryOf } from "./progress_card.js";
import { TIMING, TRIAL } from "./progress_format.js";
import { installCommand } from "./saving.js";

/** @import { Board } from "./common/board.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Lesson, LineResult } from "./types.js" */

const RECENT_LINES = 60;

/** @param {Lesson} lesson */
export const isStage = ({ id }) => id.startsWith("stage-");

/** @param {Lesson} stage */
export const stageCommand = ({ id }) => installCommand(`${id}.toml`);

export class Tutor {
  #progress;
  #drill;
  #onChange;
  /** @type {Lesson[]} */
  #lessons = [];
  #number = 0;
  /**
   * The latest lines of this lesson, up to the one that is shown.
   * @type {string[]}
   */
  #lines = [];
  /** @type {LineResult | string} */
  #lastResult = "";

  /**
   * @param {Board} board
   * @param {Progress} progress
   * @param {() => void} onChange Runs when a line has ended, or a new timing has begun or been given up.
   */
  constructor(board, progress, onChange) {
    this.#progress = progress;
    this.#drill = new Drill(board, (result) => this.#endLine(result));
    this.#onChange = onChange;
    onClick("time-again", () => {
      if (!confirm(say("confirmTiming"))) return;
      this.restart();
      progress.timeAgain();
      this.#goOn();
    });
    onClick("keep-timing", () => {
      this.restart();
      this.#goOn();
    });
  }

  get field() {
    return this.#drill.field;
  }

  /**
   * Go on with the lesson of that number, or start it if it is another.
   * @param {Lesson[]} lessons
   * @param {number} number
   */
  show(lessons, number) {
    if (lessons[number] !== this.#lesson) this.restart();
    [this.#lessons, this.#number] = [lessons, number];
    if (this.#isTimingOver) {
      this.#lines = [];
      this.#drill.start("", () => undefined);
    } else if (!this.#lines.length) {
      this.#nextLine();
    }
    this.#draw();
  }

  /** Begin the lesson anew when it is next shown. */
  restart() {
    [this.#lines, this.#lastResult, this.#progress.retiming] = [[], "", null];
  }

  focus() {
    (this.#isTimingOver ? byId("advice-text") : this.field).focus({ preventScroll: true });
  }

  get #lesson() {
    return this.#lessons[this.#number];
  }

  get #isTimingOver() {
    return this.#lesson.id === TIMING && this.#progress.timing !== null && !this.#progress.retiming;
  }

  #nextLine() {
    const lesson = this.#lesson;
    const line = drawLine(lesson, this.#progress, this.#lines);
    // Two at a time, since words and sentences take turns.
    this.#lines = [...this.#lines.slice(this.#lines.length < RECENT_LINES ? 0 : 2), line];
    this.#drill.start(line, (char) => lesson.strokes.get(char) ?? strokeOf(char, lesson.chars, LOOKUPS.models[0]));
  }

  /** @param {LineResult | string} result */
  #endLine(result) {
    if (typeof result !== "string") this.#progress.record(this.#lesson, result, this.#lessons);
    this.#lastResult = result;
    this.#nextLine();
    this.#goOn();
  }

  #goOn() {
    this.#onChange();
    this.focus();
  }

  #draw() {
    const lesson = this.#lesson;
    const following = this.#lessons.at(this.#number + 1);
    const last = this.#lastResult;
    const isLearnt = this.#progress.hasLearnt(lesson) && !this.#progress.retiming;
    fill("advice-text", this.#advice(isLearnt));
    byId("advice").classList.toggle("ready", isLearnt);
    byId("advice-command").replaceChildren(isLearnt && isStage(lesson) ? stageCommand(lesson) : "");
    byId("go-on").hidden = !isLearnt || !following;
    byId("go-on").textContent = following ? say("goOn", { lesson: lessonName(following.id) }) : "";
    byId("time-again").hidden = !this.#isTimingOver;
    byId("keep-timing").hidden = !this.#progress.retiming;
    byId("drill").hidden = this.#isTimingOver;
    fill("drill-result", typeof last === "string" ? say(last) : say("lastLine", { figures: summaryOf(last.figures) }));
    this.#drill.draw();
    showProgress(this.#progress, lesson);
  }

  #timingAdvice() {
    const { timing, retiming, data } = this.#progress;
    if (timing && !retiming) return say("timingDone", { figures: summaryOf(timing) });
    return say("timingAdvice", {
      line: formatNumber((retiming ?? data.timing).lines + 1),
      lines: formatNumber(TIMING_LINES),
    });
  }

  #trialAdvice() {
    const { timing, trial } = this.#progress;
    if (trial.lines < TIMING_LINES) {
      return say("trialAdvice", { line: formatNumber(trial.lines + 1), lines: formatNumber(TIMING_LINES) });
    }
    const against = timing ? say("trialAgainst", { figures: summaryOf(timing) }) : say("noTiming");
    return `${say("trialDone", { figures: summaryOf(trial) })} ${against}`;
  }

  /** @param {boolean} isLearnt */
  #advice(isLearnt) {
    const lesson = this.#lesson;
    if (lesson.id === TIMING) return this.#timingAdvice();
    if (lesson.id === TRIAL) return this.#trialAdvice();
    const isLast = lesson === this.#lessons.findLast(({ id }) => id !== TRIAL);
    if (isLearnt && LOOKUPS.isPlan) return say(isLast ? "planLearnt" : "stageLearnt");
    if (isLearnt) return say(isLast ? "allLearnt" : "rowLearnt");
    const learnt = lesson.fresh.filter((char) => this.#progress.of(char, lesson).learnt === 1).length;
    return say(learnt ? "lessonAdvice" : "firstAdvice", {
      learnt: formatNumber(learnt),
      keys: formatNumber(lesson.fresh.length),
    });
  }
}
