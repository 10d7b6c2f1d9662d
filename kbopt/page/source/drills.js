// Short lines of words, from the home row outward.

const ROWS_OUTWARD = ["home", "top", "bottom"];
const STAGES = [...ROWS_OUTWARD, "rest"];
const LINE_WORDS = 7;
const FEWEST_WORDS = 3;

/** The number of the stage that teaches a character: Infinity if the layout lacks it. */
function stageOf(char, chars, model) {
  const stroke = strokeOf(char, chars, model);
  if (!stroke) return Infinity;
  const row = stroke.level === "plain" ? ROWS_OUTWARD.indexOf(model.keyboard[stroke.key].row) : -1;
  return row < 0 ? STAGES.length - 1 : row;
}

/** The words that need this stage and no later one. A row that spells too few adds its letters one by one. */
function stageWords(stage, chars, model) {
  const stages = new Map([...new Set(TABLES.words.join(""))].map((char) => [char, stageOf(char, chars, model)]));
  const belongs = (word) => STAGES[Math.max(...[...word].map((char) => stages.get(char)))] === stage;
  const words = TABLES.words.filter(belongs);
  return words.length >= FEWEST_WORDS ? words : [...words, ...[...stages.keys()].filter(belongs)];
}

/** Random words, each chosen to bring letters that the line does not have yet. */
function drawLine(words) {
  const line = [];
  const left = new Set(words);
  while (left.size && line.length < LINE_WORDS) {
    const seen = line.join("");
    const fresh = [...left].filter((word) => [...word].some((char) => !seen.includes(char)));
    const choices = fresh.length ? fresh : [...left];
    line.push(choices[Math.floor(Math.random() * choices.length)]);
    left.delete(line.at(-1));
  }
  return line.join(" ");
}

class Drill {
  #field = byId("drill-typed");
  #board;
  #lesson = null;
  #line = "";
  #attempt = null;
  #result = null;

  constructor(board) {
    this.#board = board;
    this.#field.addEventListener("input", (event) => this.#check(event));
  }

  /** Go on with this stage, layout and model; start afresh if any has changed. A null stage ends the drill. */
  show(stage, chars, model) {
    const lesson = this.#lesson;
    if (stage !== lesson?.stage || chars !== lesson.chars || model !== lesson.model) {
      this.#lesson = { stage, chars, model, words: stage ? stageWords(stage, chars, model) : [] };
      this.#result = null;
      this.#nextLine();
    }
    this.#draw();
  }

  #nextLine() {
    this.#line = drawLine(this.#lesson.words);
    this.#field.value = "";
    this.#attempt = null;
  }

  #check(event) {
    const typed = this.#field.value;
    const attempt = (this.#attempt ??= { start: event.timeStamp, presses: 0, right: 0 });
    if (event.inputType?.startsWith("insert")) {
      attempt.presses++;
      if (typed.at(-1) === this.#line[typed.length - 1]) attempt.right++;
    }
    if (typed && typed === this.#line) {
      const minutes = (event.timeStamp - attempt.start) / 60_000;
      // A line that came all at once was pasted.
      const timed = attempt.presses > 1 && minutes > 0;
      this.#result = timed ? { speed: (typed.length - 1) / minutes, accuracy: attempt.right / attempt.presses } : null;
      this.#nextLine();
    }
    this.#draw();
  }

  #draw() {
    const { chars, model } = this.#lesson;
    const typed = this.#field.value;
    const wrong = !this.#line.startsWith(typed);
    let reached = 0;
    while (reached < typed.length && typed[reached] === this.#line[reached]) reached++;

    // Whole words are marked, since some browsers do not join letters across elements.
    const current = this.#line.slice(0, reached).split(" ").length - 1;
    const states = (index) => (index < current ? "done" : index > current ? "" : wrong ? "current wrong" : "current");
    const words = this.#line.split(" ").map((word, index) => element("span", { className: states(index) }, word));
    byId("drill-words").replaceChildren(...words.flatMap((word) => [word, " "]));
    this.#field.setAttribute("aria-invalid", wrong);

    const next = wrong ? undefined : strokeOf(this.#line[reached], chars, model);
    const keys = next && isolate([...LEVELS[next.level], KEYS[next.key].cap].join("+"));
    this.#board.pointAt(next?.key);
    byId("drill-hint").textContent = !this.#line ? say("noWords") : wrong ? say("mistake") : next ? say("next", { keys }) : "";

    const result = this.#result;
    const summary = result && say("result", { speed: formatNumber(result.speed), right: formatNumber(100 * result.accuracy) });
    // Writing the same text again would have a screen reader repeat it at every press.
    if (byId("drill-result").textContent !== (summary ?? "")) byId("drill-result").textContent = summary;
  }
}
