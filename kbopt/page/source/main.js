// The page's state, and the controls that change it.

const OWN_TEXT = "own";
const [KNOWN, TARGET] = [LOOKUPS.layouts[0], LOOKUPS.layouts.at(-1)];

const board = new Board(swap);
const tutor = new Tutor(board, () => update());
const lessonsFor = (chars) => (LOOKUPS.isPlan ? stageLessons(LOOKUPS.layouts) : rowLessons(KNOWN.chars, chars));

const state = {
  mode: LOOKUPS.isPlan || tutor.progress.data.timing.lines || tutor.progress.data.days.length ? "learn" : "free",
  lessons: lessonsFor(TARGET.chars),
  lesson: tutor.progress.data.lesson,
  /** The layout as it has been rearranged. A plan's stages stay as they are, since they are what gets installed. */
  chars: TARGET.chars,
  earlier: [],
  model: LOOKUPS.models[0],
  corpus: Object.keys(LOOKUPS.corpora)[0],
  ownCounts: countText(""),
  level: "plain",
};

const lessonNumber = () => Math.max(0, state.lessons.findIndex(({ id }) => id === state.lesson));
const currentChars = () => (LOOKUPS.isPlan || state.mode === "learn" ? state.lessons[lessonNumber()] : state).chars;
const currentCounts = () => (state.corpus === OWN_TEXT ? state.ownCounts : LOOKUPS.corpora[state.corpus]);
const currentAssessment = () => assess(currentChars(), currentCounts(), state.model);
const focusField = () => (state.mode === "learn" ? tutor.focus() : byId("typed").focus({ preventScroll: true }));

function update(changes = {}) {
  const { mode, lessons, earlier, model, corpus, level } = Object.assign(state, changes);
  const number = lessonNumber(), lesson = lessons[number], chars = currentChars();
  const isLearning = mode === "learn", maySwap = !isLearning && !LOOKUPS.isPlan;
  const stage = LOOKUPS.isPlan && number > 0, rtl = WRITING.dir === "rtl", waiting = lesson.waiting?.length;
  const when = { learn: isLearning, free: !isLearning, swap: maySwap, lessons: !maySwap, stage, rtl, waiting };
  for (const node of document.querySelectorAll("[data-when]")) node.hidden = !when[node.dataset.when];

  const before = LOOKUPS.isPlan ? lessons[Math.max(0, number - 1)].chars : maySwap ? TARGET.chars : chars;
  const isFresh = (_, key) => Number(lesson.fresh.some((char) => lesson.strokes.get(char).key === key));
  board.show({ chars, before, level, maySwap, loads: isLearning ? KEYS.map(isFresh) : keyLoads(chars, currentCounts(), model) });
  if (isLearning) {
    if (changes.lesson) tutor.progress.enter(lesson);
    tutor.show(lesson, lessons[number + 1]);
  } else {
    board.pointAt();
    showCosts(currentAssessment(), model);
  }

  [...byId("lessons").children].forEach((label, index) => {
    label.firstChild.checked = index === number;
    label.classList.toggle("learnt", tutor.progress.hasLearnt(lessons[index]));
  });
  if (waiting) byId("waiting").replaceChildren(...phrase("waiting", { chars: element("span", {}, ...lesson.waiting.map(charChip)) }));
  byId("install").replaceChildren(...phrase("install", { command: commandLine(`kbopt install ${lesson.id}.toml`) }));
  byId("corpus").value = corpus;
  byId("swap-status").textContent = "";
  // Not `disabled`, which would throw the focus off the button that was just pressed.
  byId("undo").setAttribute("aria-disabled", !earlier.length);
  byId("reset").setAttribute("aria-disabled", sameChars(state.chars, TARGET.chars));
}

/** Change the layout, and say what that did to the ratio. */
function rearrange(chars, earlier, message) {
  const before = currentAssessment().ratio;
  update({ chars, earlier, lessons: lessonsFor(chars) });
  const ratios = [before, currentAssessment().ratio].map((ratio) => ratio !== undefined && formatNumber(ratio, RATIO_DECIMALS));
  const change = ratios.every(Boolean) ? ` ${say("ratioChange", { before: ratios[0], after: ratios[1] })}` : "";
  byId("swap-status").textContent = message + change;
}

function swap(a, b) {
  const [first, second] = [a, b].map((key) => isolate(labelOf(state.chars[key][state.level]) || capOf(key)));
  const swapped = swapKeys(state.chars, a, b, state.level, state.model);
  rearrange(swapped, [...state.earlier, state.chars], say("swapped", { first, second }));
}

function undo() {
  if (state.earlier.length) rearrange(state.earlier.at(-1), state.earlier.slice(0, -1), say("undone"));
}

function reset() {
  if (!sameChars(state.chars, TARGET.chars)) rearrange(TARGET.chars, [...state.earlier, state.chars], say("wasReset"));
}

/** A command to copy, with no direction mark in it. */
const commandLine = (command) => element("code", { dir: "ltr" }, command);

function save() {
  const text = layoutFile(state.chars, TARGET.chars), name = layoutFileName(text);
  download(name, text);
  const corpus = [OWN_TEXT, "given"].includes(state.corpus) ? "YOUR-TEXT.txt" : state.corpus;
  const command = commandLine(`kbopt compare ${name} --corpus ${corpus} ${state.model.options}`);
  byId("swap-status").replaceChildren(...phrase("saved", { command }));
}

/** Radio buttons in the element `id`, one for each [value, caption] that the state's `field` can have. */
function offer(id, field, choices) {
  const labels = choices.map(([value, caption]) => {
    const radio = element("input", { type: "radio", name: id, value: value.name ?? value, checked: value === state[field] });
    radio.addEventListener("change", () => update({ [field]: value }));
    return element("label", {}, radio, element("bdi", {}, caption));
  });
  byId(id).replaceChildren(...labels);
}

function showLanguage() {
  translate(TARGET.name);
  const levels = Object.keys(LEVELS).filter((level) => TARGET.chars.some((key) => key[level]));
  offer("levels", "level", levels.map((level) => [level, LEVELS[level].join("+") || say("plain")]));
  offer("modes", "mode", ["learn", "free"].map((mode) => [mode, say(mode)]));
  offer("lessons", "lesson", state.lessons.map(({ id }) => [id, lessonName(id)]));
  offer("models", "model", LOOKUPS.models.map((model) => [model, model.name]));
  const corpora = [...Object.keys(LOOKUPS.corpora), OWN_TEXT];
  byId("corpus").replaceChildren(...corpora.map((name) => new Option(say(name), name)));
  byId("progress-status").textContent = "";
  update();
}

/** Do something on a click, and then let typing go on. */
function onClick(id, action) {
  byId(id).addEventListener("click", () => {
    action();
    focusField();
  });
}

byId("name").textContent = TARGET.name;
byId("font-licence").textContent = LOOKUPS.fontLicence;
for (const node of document.querySelectorAll("textarea, #drill-words")) Object.assign(node, WRITING);
for (const id of ["typed", "drill-typed"]) typeLayoutIn(byId(id), currentChars, board);
keepHistory(byId("typed"));
for (const [id, action] of Object.entries({ undo, reset, save })) byId(id).addEventListener("click", action);

onClick("language", () => {
  switchLanguage();
  showLanguage();
});
onClick("go-on", () => update({ lesson: state.lessons[lessonNumber() + 1].id }));
onClick("time-again", () => {
  tutor.progress.forgetTiming();
  tutor.start();
  update();
});
offerProgressFile(tutor.progress, () => {
  tutor.start();
  update({ lesson: tutor.progress.data.lesson });
});
for (const id of ["modes", "lessons"]) {
  // A pointer's click goes on to the field, once that is shown. The arrow keys keep the focus among the choices.
  byId(id).addEventListener("click", ({ detail }) => detail && setTimeout(focusField));
}
byId("corpus").addEventListener("change", ({ target }) => update({ corpus: target.value }));
byId("pasted").addEventListener("input", ({ target }) => {
  update({ ownCounts: countText(target.value), corpus: target.value ? OWN_TEXT : Object.keys(LOOKUPS.corpora)[0] });
});
byId("keyboard").addEventListener("keydown", (event) => {
  if (historyCommand(event) !== "historyUndo" || state.mode !== "free") return;
  event.preventDefault();
  undo();
});
addEventListener("beforeunload", (event) => {
  // Even after a save, since the browser may have blocked it.
  if (!sameChars(state.chars, TARGET.chars)) event.preventDefault();
});

showLanguage();
focusField();
