// The page's state, and the controls that change it.

import { charChip, nameOf } from "./chips.js";
import { Board } from "./common/board.js";
import { historyCommand, offer, onChange, onClick } from "./common/controls.js";
import { all, byId, byIdAs, element, fill, setProperties } from "./common/dom.js";
import { capOf } from "./common/labels.js";
import { addStrings, formatNumber, isolate, offerLanguages, phrase, say } from "./common/language.js";
import { RATIO_DECIMALS, showCosts } from "./costs.js";
import { sameChars, swapKeys } from "./layout.js";
import { lessonsFor } from "./lessons.js";
import { KEYS, LEVELS, LOOKUPS, TARGET, WRITING } from "./lookups.js";
import { Progress, placeIn } from "./progress.js";
import { lessonName } from "./progress_card.js";
import { offerProgressFile } from "./progress_file.js";
import { saveLayout } from "./saving.js";
import { assess } from "./score.js";
import { Texts } from "./texts.js";
import { TouchKeyboard } from "./touch.js";
import { isStage, stageCommand, Tutor } from "./tutor.js";
import { typeLayout } from "./typing.js";

/** @import { Choice } from "./common/controls.js" */
/** @import { Assessment, Problem } from "./score.js" */
/** @import { Chars, Lesson, Level } from "./types.js" */

/** Below the keyboard, in a window that it only just fits. */
const MARGIN_PIXELS = 6;
/** The most that a phone's keys take of the screen's height, as when it lies on its side. */
const PHONE_SHARE = 0.42;

const freeField = byIdAs("typed", HTMLTextAreaElement);
const board = new Board(byId("board"), LOOKUPS, swap);
const progress = new Progress();
const tutor = new Tutor(board, progress, update);
const texts = new Texts(update);

const state = {
  mode: LOOKUPS.isPlan || progress.hasPractice ? "learn" : "free",
  lessons: lessonsFor(TARGET.chars),
  lesson: progress.data.lesson,
  /** The layout as it has been rearranged. A plan's stages stay as they are, since they are what gets installed. */
  chars: TARGET.chars,
  earlier: /** @type {Chars[]} */ ([]),
  model: LOOKUPS.models[0],
  level: /** @type {Level} */ ("plain"),
  /** What a touch does on a phone's keys, where it may do either. */
  touch: "type",
  /** What the cost's card shows. */
  assessment: /** @type {Assessment | Problem} */ ({ problem: "noSymbols" }),
};

function lessonNumber() {
  const number = state.lessons.findIndex(({ id }) => id === state.lesson);
  return Math.max(0, number);
}

const currentChars = () => (LOOKUPS.isPlan || state.mode === "learn" ? state.lessons[lessonNumber()] : state).chars;
const isSwapping = () => state.mode === "free" && !LOOKUPS.isPlan && (!LOOKUPS.isPhone || state.touch === "swap");
const inUse = () => ({
  field: state.mode === "learn" ? tutor.field : freeField,
  chars: currentChars(),
  isSwapping: isSwapping(),
});
const focusField = () => (state.mode === "learn" ? tutor.focus() : freeField.focus({ preventScroll: true }));

/** @param {Partial<typeof state>} changes */
function update(changes = {}) {
  const { mode, lessons, earlier, model, level } = Object.assign(state, changes);
  const number = lessonNumber();
  const lesson = lessons[number];
  const chars = currentChars();
  const isLearning = mode === "learn";
  const maySwap = !isLearning && !LOOKUPS.isPlan;
  if (isLearning && (changes.lesson || changes.mode)) progress.enter(lesson);

  /** @type {Record<string, unknown>} */
  const when = {
    learn: isLearning,
    free: !isLearning,
    swap: maySwap,
    lessons: !maySwap,
    stage: isStage(lesson),
    // Once a stage is learnt, the advice has its command.
    install: isStage(lesson) && !(isLearning && progress.hasLearnt(lesson)),
    rtl: WRITING.dir === "rtl" && !LOOKUPS.isPhone,
    desk: !LOOKUPS.isPhone,
    phoneSwap: LOOKUPS.isPhone && maySwap,
    waiting: lesson.waiting.length,
    kept: progress.isKept,
    unkept: !progress.isKept && (isLearning || progress.hasPractice),
  };
  for (const node of all("[data-when]")) node.hidden = !when[node.dataset.when ?? ""];

  const before = LOOKUPS.isPlan ? lessons[Math.max(0, number - 1)].chars : maySwap ? TARGET.chars : chars;
  const { spots } = maySwap ? TARGET : (LOOKUPS.layouts[number] ?? TARGET);
  const view = { chars, before, spots, maySwap, mayType: LOOKUPS.isPhone && !isSwapping() };
  if (isLearning) {
    const fresh = lesson.fresh.map((char) => placeIn(char, lesson).key);
    board.show({ ...view, loads: KEYS.map((_, key) => Number(fresh.includes(key))) });
    tutor.show(lessons, number);
  } else {
    board.pointAt();
    board.mark("wrong");
    state.assessment = texts.fault ?? assess(chars, texts.counts, model);
    board.show({ ...view, level, loads: "loads" in state.assessment ? state.assessment.loads : [] });
    showCosts(state.assessment, model);
  }

  offerChoices();
  fill("waiting", ...phrase("waiting", { chars: element("span", {}, ...lesson.waiting.map(charChip)) }));
  fill("install", ...phrase("install", { command: stageCommand(lesson) }));
  for (const id of ["swap-status", "progress-status"]) byId(id).textContent = "";
  // Not `disabled`, which would throw the focus off the button that was just pressed.
  byId("undo").ariaDisabled = String(!earlier.length);
  byId("reset").ariaDisabled = String(sameChars(state.chars, TARGET.chars));
  fitBoard();
}

/** The keys give up some height, so that they and the line to type are in view together. */
function fitBoard() {
  if (LOOKUPS.isPhone) {
    setProperties(document.documentElement, { room: innerHeight * PHONE_SHARE, keyboard: byId("board").offsetHeight });
    return;
  }
  const top = byId("board").getBoundingClientRect().top + scrollY;
  setProperties(byId("board"), { room: innerHeight - top - MARGIN_PIXELS });
}

/**
 * Change the layout, and say what that did to the ratio.
 * @type {(chars: Chars, earlier: Chars[], message: string) => void}
 */
function rearrange(chars, earlier, message) {
  const shownRatio = () => "ratio" in state.assessment && formatNumber(state.assessment.ratio, RATIO_DECIMALS);
  const before = shownRatio();
  update({ chars, earlier, lessons: lessonsFor(chars) });
  const after = shownRatio();
  byId("swap-status").textContent = before && after ? `${message} ${say("ratioChange", { before, after })}` : message;
}

/** @type {(a: number, b: number) => void} */
function swap(a, b) {
  const { chars, earlier, level, model } = state;
  const swapped = swapKeys(chars, a, b, level, model);
  const [first, second] = [a, b].map((key) => isolate(nameOf(chars[key][level]) || capOf(KEYS[key])));
  if (sameChars(swapped, chars)) byId("swap-status").textContent = say("nothingToSwap");
  else rearrange(swapped, [...earlier, chars], say("swapped", { first, second }));
}

function undo() {
  const previous = state.earlier.at(-1);
  if (previous) rearrange(previous, state.earlier.slice(0, -1), say("undone"));
}

function offerChoices() {
  const { mode, touch, level, model, lessons } = state;
  /** @type {(value: string, caption?: string, className?: string) => Choice} */
  const choice = (value, caption = say(value), className = "") => [value, element("bdi", { className }, caption)];
  /** @param {Lesson} lesson */
  const ticked = (lesson) => choice(lesson.id, lessonName(lesson.id), progress.hasLearnt(lesson) ? "learnt" : "");
  const used = /** @type {Level[]} */ (Object.keys(LEVELS)).filter((level) => TARGET.chars.some((key) => key[level]));
  const levels = used.map((level) => choice(level, LEVELS[level].join("+") || say("plain")));
  const models = LOOKUPS.models.map(({ name }) => choice(name, name));
  offer("modes", [choice("learn"), choice("free")], [mode]);
  offer("touch-uses", [choice("type"), choice("swap")], [touch]);
  offer("lessons", lessons.map(ticked), [lessons[lessonNumber()].id]);
  offer("levels", levels, [level]);
  offer("models", models, [model.name]);
  texts.showChoices();
}

function showLanguage() {
  byId("title").textContent = say(LOOKUPS.isPlan ? "planTitle" : "title");
  document.title = `${byId("title").textContent}: ${isolate(TARGET.name)}`;
  update();
  focusField();
}

addStrings(LOOKUPS.strings);
byId("name").textContent = TARGET.name;
byId("font-licence").textContent = LOOKUPS.fontLicence;
for (const node of all("textarea, #drill-words")) Object.assign(node, WRITING);
if (LOOKUPS.isPhone) {
  document.documentElement.classList.add("for-phone");
  // So the system's own keyboard stays closed.
  for (const node of all("textarea")) node.inputMode = "none";
  new TouchKeyboard(byId("board"), board, inUse);
} else {
  typeLayout(inUse, board);
}

onChange("modes", (mode) => update({ mode }));
onChange("touch-uses", (touch) => update({ touch }));
onChange("lessons", (lesson) => update({ lesson }));
onChange("levels", (level) => update({ level: /** @type {Level} */ (level) }));
onChange("models", (name) => update({ model: LOOKUPS.models.find((model) => model.name === name) }));
onClick("undo", undo);
onClick("reset", () => rearrange(TARGET.chars, [...state.earlier, state.chars], say("wasReset")));
onClick("save", () => saveLayout(state.chars, texts.source, state.model));
onClick("go-on", () => {
  update({ lesson: state.lessons[lessonNumber() + 1].id });
  focusField();
});
for (const id of ["modes", "lessons"]) {
  // A pointer's click goes on to the field, once that is shown. The arrow keys keep the focus among the choices.
  byId(id).addEventListener("click", ({ detail }) => detail && setTimeout(focusField));
}
byId("keyboard").addEventListener("keydown", (event) => {
  if (historyCommand(event) !== "historyUndo" || state.mode !== "free") return;
  event.preventDefault();
  undo();
});
offerProgressFile(progress, () => {
  tutor.restart();
  state.lesson = progress.data.lesson;
  update();
});
progress.watch(update);
addEventListener("beforeunload", (event) => {
  // Even after a save, since the browser may have blocked it.
  if (!sameChars(state.chars, TARGET.chars) || (!progress.isKept && progress.hasPractice)) event.preventDefault();
});
addEventListener("resize", fitBoard);
new ResizeObserver(fitBoard).observe(byId("practice"));
offerLanguages(byId("language"), showLanguage);
