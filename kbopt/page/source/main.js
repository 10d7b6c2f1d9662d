// The page's state, and the controls that change it.

const OWN_TEXT = "own";

const state = {
  chars: TABLES.layout.chars,
  earlier: [],
  model: TABLES.models[0],
  corpus: Object.keys(TABLES.corpora)[0],
  ownCounts: countText(""),
  level: "plain",
  stage: null,
};

const board = new Board(swap);
const drill = new Drill(board, (result) => {
  const figures = result && { speed: formatNumber(speedOf(result.figures)), right: formatNumber(100 * accuracyOf(result.figures)) };
  byId("drill-result").textContent = figures ? say("result", figures) : "";
  nextLine();
});

const currentCounts = () => (state.corpus === OWN_TEXT ? state.ownCounts : TABLES.corpora[state.corpus]);
const currentAssessment = () => assess(state.chars, currentCounts(), state.model);

function nextLine() {
  const { stage, chars, model } = state;
  drill.start(stage ? drawLine(stageWords(stage, chars, model)) : "", (char) => strokeOf(char, chars, model));
}

const focusField = () => byId(state.stage ? "drill-typed" : "typed").focus({ preventScroll: true });

function update(changes = {}) {
  const { chars, earlier, model, corpus, level, stage } = Object.assign(state, changes);
  board.show({ chars, level, keyboard: model.keyboard, loads: keyLoads(chars, currentCounts(), model) });
  byId("model-help").textContent = say(`${model.name}Model` in TABLES.strings.en ? `${model.name}Model` : "ownModel");
  showCosts(currentAssessment());
  byId("free").hidden = stage !== null;
  byId("drill").hidden = stage === null;
  if (changes.chars || changes.model || "stage" in changes) nextLine();
  else drill.draw();
  byId("corpus").value = corpus;
  byId("swap-status").textContent = "";
  // Not `disabled`, which would throw the focus off the button that was just pressed.
  byId("undo").setAttribute("aria-disabled", !earlier.length);
  byId("reset").setAttribute("aria-disabled", sameChars(chars, TABLES.layout.chars));
}

/** Change the layout, and say what that did to the ratio. */
function rearrange(chars, earlier, message) {
  const before = currentAssessment().ratio;
  update({ chars, earlier });
  const ratios = [before, currentAssessment().ratio].map((ratio) => ratio !== undefined && formatNumber(ratio, RATIO_DECIMALS));
  const change = ratios[0] ? ` ${say("ratioChange", { before: ratios[0], after: ratios[1] })}` : "";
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
  if (sameChars(state.chars, TABLES.layout.chars)) return;
  rearrange(TABLES.layout.chars, [...state.earlier, state.chars], say("wasReset"));
}

function save() {
  const text = layoutFile(state.chars), name = layoutFileName(text);
  download(name, text);
  const corpus = state.corpus === OWN_TEXT ? "YOUR-TEXT.txt" : state.corpus;
  const command = `kbopt compare ${name} --corpus ${corpus} ${state.model.options}`;
  byId("swap-status").replaceChildren(...phrase("saved", { command: element("code", { dir: "ltr" }, command) }));
}

/** Radio buttons in the element `id`, one for each [value, caption] that the state's `field` can have. */
function offer(id, field, choices) {
  const labels = choices.map(([value, caption]) => {
    const radio = element("input", { type: "radio", name: id, value: value?.name ?? value, checked: value === state[field] });
    radio.addEventListener("change", () => update({ [field]: value }));
    return element("label", {}, radio, element("bdi", {}, caption));
  });
  byId(id).replaceChildren(...labels);
}

function showLanguage() {
  translate();
  const levels = Object.keys(LEVELS).filter((level) => state.chars.some((key) => key[level]));
  offer("levels", "level", levels.map((level) => [level, LEVELS[level].join("+") || say("plain")]));
  offer("stages", "stage", [[null, say("free")], ...STAGES.map((stage) => [stage, say(stage)])]);
  offer("models", "model", TABLES.models.map((model) => [model, model.name]));
  const corpora = [...Object.keys(TABLES.corpora), OWN_TEXT];
  byId("corpus").replaceChildren(...corpora.map((name) => new Option(say(name), name)));
  update();
}

byId("name").textContent = TABLES.layout.name;
byId("font-licence").textContent = TABLES.fontLicence;
for (const id of ["typed", "drill-typed"]) typeLayoutIn(byId(id), () => state.chars, board);
keepHistory(byId("typed"));
for (const [id, action] of Object.entries({ undo, reset, save })) byId(id).addEventListener("click", action);

byId("language").addEventListener("click", () => {
  switchLanguage();
  showLanguage();
  focusField();
});
byId("stages").addEventListener("click", ({ detail }) => {
  // A pointer's click goes on to the field, once that is shown. The arrow keys keep the focus among the stages.
  if (detail) setTimeout(focusField);
});
byId("corpus").addEventListener("change", ({ target }) => update({ corpus: target.value }));
byId("pasted").addEventListener("input", ({ target }) => {
  update({ ownCounts: countText(target.value), corpus: target.value ? OWN_TEXT : Object.keys(TABLES.corpora)[0] });
});
byId("keyboard").addEventListener("keydown", (event) => {
  if (historyCommand(event) !== "historyUndo") return;
  event.preventDefault();
  undo();
});
addEventListener("beforeunload", (event) => {
  // Even after a save, since the browser may have blocked it.
  if (!sameChars(state.chars, TABLES.layout.chars)) event.preventDefault();
});

showLanguage();
focusField();
