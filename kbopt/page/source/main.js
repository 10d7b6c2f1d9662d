// The page's state, and the controls that change it.

const OWN_TEXT = "own";
const SAVED_FILE = "my-layout.toml";

const state = {
  chars: TABLES.layout.chars,
  earlier: [],
  saved: TABLES.layout.chars,
  model: TABLES.models[0],
  corpus: Object.keys(TABLES.corpora)[0],
  ownCounts: countText(""),
  level: "plain",
  stage: null,
};

const board = new Board(swap);
const drill = new Drill(board);

const currentCounts = () => (state.corpus === OWN_TEXT ? state.ownCounts : TABLES.corpora[state.corpus]);
const currentAssessment = () => assess(state.chars, currentCounts(), state.model);

function update(changes = {}) {
  const { chars, earlier, model, corpus, level, stage } = Object.assign(state, changes);
  board.show({ chars, level, keyboard: model.keyboard, loads: keyLoads(chars, currentCounts(), model) });
  drill.show(stage, chars, model);
  showCosts(currentAssessment());
  byId("free").hidden = stage !== null;
  byId("drill").hidden = stage === null;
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
  const [first, second] = [a, b].map((key) => isolate(labelOf(state.chars[key][state.level]) || KEYS[key].cap));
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
  const file = new Blob([layoutFile(state.chars)], { type: "application/toml" });
  element("a", { href: URL.createObjectURL(file), download: SAVED_FILE }).click();
  state.saved = state.chars;
  const corpus = state.corpus === OWN_TEXT ? "YOUR-TEXT.txt" : state.corpus;
  const command = `kbopt compare ${SAVED_FILE} --corpus ${corpus} ${state.model.options}`;
  byId("swap-status").textContent = say("saved", { command: isolate(command) });
}

/** Radio buttons in the element `id`, one for each [value, caption] that the state's `field` can have. */
function offer(id, field, choices) {
  const labels = choices.map(([value, caption]) => {
    const radio = element("input", { type: "radio", name: id, checked: value === state[field] });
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
for (const [id, action] of Object.entries({ undo, reset, save })) byId(id).addEventListener("click", action);

byId("language").addEventListener("click", () => {
  language = otherLanguage();
  showLanguage();
});
byId("stages").addEventListener("click", ({ detail }) => {
  // A pointer's click goes on to the field, once that is shown. The arrow keys keep the focus among the stages.
  if (detail) setTimeout(() => byId(state.stage ? "drill-typed" : "typed").focus());
});
byId("corpus").addEventListener("change", ({ target }) => update({ corpus: target.value }));
byId("pasted").addEventListener("input", ({ target }) => {
  update({ ownCounts: countText(target.value), corpus: target.value ? OWN_TEXT : Object.keys(TABLES.corpora)[0] });
});
byId("keyboard").addEventListener("keydown", (event) => {
  // By the letter where the system's layout has Latin ones, else by the key.
  const isZ = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
  if (!isZ || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  event.preventDefault();
  undo();
});
addEventListener("beforeunload", (event) => {
  if (![state.saved, TABLES.layout.chars].some((kept) => sameChars(state.chars, kept))) event.preventDefault();
});

showLanguage();
byId("typed").focus({ preventScroll: true });
