// A lesson under way: one line after another, and advice on what to do next.

const RECENT_LINES = 60;

class Tutor {
  progress = new Progress();
  #drill;
  #onLine;
  #lesson = null;
  #following = null;
  #lines = [];
  #lastFigures = null;

  /** `onLine` runs when a line has ended, which may have completed the lesson. */
  constructor(board, onLine) {
    this.#drill = new Drill(board, (result) => this.#endLine(result));
    this.#onLine = onLine;
    // The last line of the timing leaves the focus here, and a Space out of habit would scroll the page.
    byId("advice-text").addEventListener("keydown", (event) => event.code === "Space" && event.preventDefault());
  }

  /** Go on with the lesson, or start it if it is another. `following` is the one after it, if there is one. */
  show(lesson, following) {
    this.#following = following;
    if (lesson !== this.#lesson) this.start(lesson);
    this.#draw();
  }

  start(lesson = this.#lesson) {
    [this.#lesson, this.#lines, this.#lastFigures] = [lesson, [], null];
    this.#nextLine();
  }

  focus() {
    byId(this.#isTimingOver ? "advice-text" : "drill-typed").focus({ preventScroll: true });
  }

  get #isTimingOver() {
    return this.#lesson.id === TIMING && this.progress.hasLearnt(this.#lesson);
  }

  #nextLine() {
    const lesson = this.#lesson;
    const line = this.#isTimingOver ? "" : drawLine(lesson, this.progress, this.#lines);
    // Two at a time, since words and sentences take turns.
    this.#lines = [...this.#lines.slice(this.#lines.length < RECENT_LINES ? 0 : 2), line];
    this.#drill.start(line, (char) => lesson.strokes.get(char) ?? strokeOf(char, lesson.chars, LOOKUPS.models[0]));
  }

  #endLine(result) {
    if (result) this.progress.record(this.#lesson, result);
    this.#lastFigures = result?.figures ?? "notCounted";
    this.#nextLine();
    this.#onLine();
    this.focus();
  }

  #draw() {
    const { progress } = this, lesson = this.#lesson, following = this.#following, last = this.#lastFigures;
    const isLearnt = progress.hasLearnt(lesson);
    setText("advice-text", this.#advice(isLearnt));
    byId("advice").classList.toggle("ready", isLearnt);
    byId("go-on").hidden = !isLearnt || !following;
    byId("go-on").textContent = following && say("goOn", { lesson: lessonName(following.id) });
    byId("time-again").hidden = !this.#isTimingOver;
    byId("drill").hidden = this.#isTimingOver;
    setText("drill-result", !last ? "" : last.ms ? say("lastLine", { figures: summaryOf(last) }) : say(last));
    this.#drill.draw();
    showProgress(progress, lesson);
  }

  #advice(isLearnt) {
    const { progress } = this, lesson = this.#lesson;
    if (lesson.id === TIMING) {
      if (isLearnt) return say("timingDone", { figures: summaryOf(progress.timing) });
      const [line, lines] = [progress.data.timing.lines + 1, TIMING_LINES].map((number) => formatNumber(number));
      return say("timingAdvice", { line, lines });
    }
    if (isLearnt) return say(!this.#following ? "allLearnt" : LOOKUPS.isPlan ? "stageLearnt" : "rowLearnt");
    const learnt = lesson.fresh.filter((char) => progress.of(char, lesson).learnt === 1);
    return say(learnt.length ? "lessonAdvice" : "firstAdvice", { learnt: formatNumber(learnt.length), keys: formatNumber(lesson.fresh.length) });
  }
}

/** Writing the same text again would have a screen reader repeat it. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
