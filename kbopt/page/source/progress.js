// What the tutor remembers: figures for the first timing, for each day and for each key. None of it is text.

const PROGRESS_STAMP = { format: "kbopt-progress", version: 1 };
const PROGRESS_ITEM = `kbopt-progress-${LOOKUPS.course}`;
const NO_FIGURES = { lines: 0, characters: 0, ms: 0, presses: 0, misses: 0 };
const TIMING = "timing";
const TIMING_LINES = 4;

/** A key's averages follow about this many of its latest presses. */
const MEMORY = 20;
/** When a key counts as learnt. The `share` is of the first timing's speed; without that, the goal is `speed`. */
const GOAL = { presses: 30, accuracy: 0.9, share: 2 / 3, speed: 100 };
const SLOWER_BY_MODIFIER = 0.5;

/** A character starts afresh in each new place, and keeps its figures for as long as it stays. */
const recordName = (char, { key, level }) => `${KEYS[key].name} ${level} ${char.codePointAt(0)}`;

const addFigures = (a, b) => Object.fromEntries(Object.keys(NO_FIGURES).map((name) => [name, a[name] + b[name]]));

function today() {
  const now = new Date();
  return new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

const freshProgress = () => ({ ...PROGRESS_STAMP, course: LOOKUPS.course, lesson: TIMING, timing: NO_FIGURES, days: [], keys: {} });

/** The progress in a saved text, with nothing else of it. An error's message is the name of the string that explains it. */
function parseProgress(text) {
  const checked = (value, isValid, fault = "notProgress") => {
    if (!isValid) throw new RangeError(fault);
    return value;
  };
  const named = (value, pattern) => checked(value, typeof value === "string" && pattern.test(value));
  const lesson = (value) => named(value, /^(timing|home|top|bottom|rest|stage-\d+)$/);
  const numbers = (from, names) =>
    Object.fromEntries(names.map((name) => [name, checked(from[name], Number.isFinite(from[name]) && from[name] >= 0)]));
  const figures = (from) => checked(numbers(from, Object.keys(NO_FIGURES)), !from.lines || (from.ms && from.presses));
  try {
    const saved = JSON.parse(text);
    checked(saved, saved.format === PROGRESS_STAMP.format);
    checked(saved, saved.version <= PROGRESS_STAMP.version, "newerProgress");
    checked(saved, saved.course === LOOKUPS.course, "otherProgress");
    const days = saved.days.map((day) => ({
      date: checked(named(day.date, /^\d{4}-\d\d-\d\d$/), day.lines && !isNaN(Date.parse(day.date))),
      lesson: lesson(day.lesson),
      ...figures(day),
    }));
    const keys = Object.entries(saved.keys).map(([name, key]) => [
      named(name, /^\w+ \w+ \d+$/),
      numbers(key, ["presses", "missed", "timed", "ms"]),
    ]);
    return { ...freshProgress(), lesson: lesson(saved.lesson), timing: figures(saved.timing), days, keys: Object.fromEntries(keys) };
  } catch (error) {
    throw error instanceof RangeError ? error : new RangeError("notProgress");
  }
}

class Progress {
  data = freshProgress();
  /** False if the browser keeps nothing, or holds something that this page cannot read and so must not replace. */
  isKept = true;

  constructor() {
    this.#change(() => {}, { store: false });
  }

  /** Every change starts from what is stored, since another tab may have added to that. */
  #change(edit, { store = true } = {}) {
    this.isKept &&= Boolean(
      withStorage((storage) => {
        const text = storage.getItem(PROGRESS_ITEM);
        return (this.data = text ? parseProgress(text) : freshProgress());
      }),
    );
    edit(this.data);
    if (store && this.isKept) this.#store();
  }

  #store() {
    this.isKept = Boolean(withStorage((storage) => storage.setItem(PROGRESS_ITEM, JSON.stringify(this.data)) ?? true));
  }

  replace(data) {
    this.data = data;
    this.#store();
  }

  erase() {
    this.data = freshProgress();
    this.isKept = Boolean(withStorage((storage) => storage.removeItem(PROGRESS_ITEM) ?? true));
  }

  enter(lesson) {
    if (lesson.id !== this.data.lesson) this.#change((data) => (data.lesson = lesson.id));
  }

  forgetTiming() {
    this.#change((data) => (data.timing = NO_FIGURES));
  }

  record(lesson, { figures, outcomes }) {
    this.#change((data) => {
      const line = { ...figures, lines: 1 }, date = today();
      if (lesson.id === TIMING) {
        data.timing = addFigures(data.timing, line);
      } else {
        const day = data.days.find((day) => day.date === date && day.lesson === lesson.id);
        if (day) Object.assign(day, addFigures(day, line));
        else data.days.push({ date, lesson: lesson.id, ...line });
      }
      for (const { char, missed, ms } of outcomes) {
        const key = (data.keys[recordName(char, lesson.strokes.get(char))] ??= { presses: 0, missed: 0, timed: 0, ms: 0 });
        key.missed += (missed - key.missed) / Math.min(++key.presses, MEMORY);
        if (ms !== null) key.ms += (ms - key.ms) / Math.min(++key.timed, MEMORY);
      }
    });
  }

  /** The figures of the first timing, once that is whole. */
  get timing() {
    return this.data.timing.lines >= TIMING_LINES ? this.data.timing : null;
  }

  get goalSpeed() {
    return this.timing ? GOAL.share * speedOf(this.timing) : GOAL.speed;
  }

  /** How a character is going in its place in that lesson. `pace` is 1 at the goal, and `learnt` runs from 0 to 1. */
  of(char, lesson) {
    const stroke = lesson.strokes.get(char);
    const { presses = 0, missed = 0, ms = 0 } = this.data.keys[recordName(char, stroke)] ?? {};
    const speed = ms && 60_000 / ms, accuracy = 1 - missed;
    const pace = (speed * (1 + SLOWER_BY_MODIFIER * LEVELS[stroke.level].length)) / this.goalSpeed;
    return { presses, speed, accuracy, pace, learnt: Math.min(1, presses / GOAL.presses, pace, accuracy / GOAL.accuracy) };
  }

  hasLearnt(lesson) {
    if (lesson.id === TIMING) return Boolean(this.timing);
    return lesson.fresh.every((char) => this.of(char, lesson).learnt === 1);
  }
}
