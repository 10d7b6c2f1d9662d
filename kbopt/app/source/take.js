// The last screen: the installer, the stages and the tutor, the report and the result folder.

import { offer, onChange, onClick } from "../../page/source/common/controls.js";
import { byId, byIdAs, commandLine, element, fill } from "../../page/source/common/dom.js";
import { drawnAs, labelOf } from "../../page/source/common/labels.js";
import { formatNumber, isolate, language, percent, say } from "../../page/source/common/language.js";
import { Easel, fillList } from "./controls.js";
import { clearRefusals, refuse } from "./refusals.js";
import { currentOutcome, run } from "./run.js";
import { address, ask, Latest, save } from "./server.js";
import { reason } from "./words.js";
import { change, offered, work } from "./work.js";

/** @import { Choice } from "../../page/source/common/controls.js" */
/** @import { Installing, Instruction, Stage } from "./types.js" */

const [requests, easel] = [new Latest(), new Easel("stage-board")];
const { taking } = work;
/** @type {Stage[] | undefined} */
let stages;
/** @type {Installing | undefined} */
let installing;

const format = () => offered().formats.find((name) => name === work.format) ?? offered().formats[0];
const query = () => ({ published: taking.published, stage: taking.stage, format: format(), lang: language });

/** For each button: what it fetches, and the field beside which a refusal goes. */
const DOWNLOADS = {
  installer: ["installer", "format"],
  tutor: ["tutor", "stage"],
  sheets: ["sheets", "stage"],
  plan: ["plan", "stage"],
  report: ["report", "out"],
  "result-folder": ["folder", "out"],
};

for (const [id, [path, field]] of Object.entries(DOWNLOADS)) {
  onClick(id, async () => {
    if (byId(id).ariaBusy === "true") return;
    clearRefusals();
    byId(id).ariaBusy = "true";
    await save(`results/${taking.id}/${path}`, query()).catch((error) => refuse(error, field));
    byId(id).ariaBusy = "false";
  });
}
onChange("goals", (goal) => {
  aimAt(goal);
  change({});
});
onChange("stages", (stage) => {
  taking.stage = stage ? Number(stage) : null;
  change({});
});
onChange("formats", (name) => {
  work.format = name;
  change({});
});

/** @type {(goal: string | null, id?: string) => void} */
function aimAt(goal, id = taking.id) {
  Object.assign(taking, { id, published: goal === "published", stage: null });
  [stages, installing] = [undefined, undefined];
}

/** @param {() => void} redraw */
export async function loadTake(redraw) {
  const [id, signal] = [currentOutcome()?.id, requests.begin()];
  if (!(id && run.verdict)) return;
  if (id !== taking.id) aimAt(run.verdict.advised, id);
  redraw();
  installing = await ask(`results/${id}/installing`, { query: query(), signal });
  redraw();
  try {
    stages ??= await ask(`results/${id}/stages`, { query: query(), signal });
  } catch (error) {
    if (!signal.aborted) stages = [];
    refuse(error, "stage");
  }
}

export function drawTake() {
  const outcome = currentOutcome();
  byId("take-screen").inert = !outcome || !run.verdict || outcome.id !== taking.id;
  byId("take-screen").ariaBusy = String(byId("take-screen").inert);
  if (!outcome) return;
  const { published, stage } = taking;
  byId("no-gain").hidden = run.verdict?.reason !== "noGain";
  offer("goals", goals(), [published ? "published" : "own"]);
  easel.show(installing?.drawing);
  offer(
    "formats",
    offered().formats.map((name) => [name, say(`${work.device} ${name}`)]),
    [format()],
  );
  fill("installer", stage ? say("saveStage", { number: formatNumber(stage) }) : say("saveInstaller"));
  byId("omitted").hidden = !installing?.omissions.length;
  fillList("omissions", installing?.omissions.map((omission) => [reason([omission])]) ?? []);
  fillList("install", installing?.install.map(instruction) ?? []);
  fillList("removal", installing?.removal.map(instruction) ?? []);

  fill("stages-help", say(stages ? (stages.length > 1 ? "stagesHelp" : "oneStage") : "findingStages"));
  const all = stages && stages.length > 1 ? [...stages.map(stageChoice), ["", say("allAtOnce")]] : [];
  offer("stages", /** @type {Choice[]} */ (all), [String(stage ?? "")]);
  byId("waits").hidden = !stages?.some(({ changes }) => changes.some(({ waits }) => waits));
  for (const id of ["plan", "sheets"]) byId(id).hidden = stages?.length === 0;
  byIdAs("open-tutor", HTMLAnchorElement).href = address(`results/${outcome.id}/tutor`, { published });

  fill("command-help", say(outcome.isProved ? "commandHelp" : "unprovedCommandHelp"));
  // A line would otherwise break at any hyphen.
  const options = outcome.command.split(/ (?=--)/).map((option) => element("span", {}, option));
  fill("command", ...options.flatMap((option, index) => (index ? [" ", option] : [option])));
}

/** @returns {Choice[]} */
function goals() {
  const { gains = {}, advised, published } = run.verdict ?? {};
  return Object.entries(gains).map(([goal, gain]) => [
    goal,
    say(`${goal}Layout`, { name: isolate(published ?? "") }),
    element("small", {}, goal === advised ? say("advised", { saving: saving(gain) }) : saving(gain)),
  ]);
}

/** @param {number} gain */
const saving = (gain) => say(`${work.device}Stage${gain < 0 ? "Loss" : "Gain"}`, { gain: percent(Math.abs(gain)) });

/** @type {(stage: Stage, index: number) => Choice} */
function stageChoice({ changes, gain }, index) {
  const labels = installing?.drawing.lookups.labels ?? {};
  const keys = changes.map(({ char, waits }) =>
    element("kbd", { className: waits ? "waits" : "" }, drawnAs(labelOf(char, labels))),
  );
  const name = say("stage", { number: formatNumber(index + 1) });
  return [String(index + 1), name, element("span", { dir: "rtl" }, ...keys), element("small", {}, saving(gain))];
}

/** @param {Instruction} step */
function instruction({ text, persian, lines }) {
  return [language === "fa" ? persian : text, ...(lines.length ? [commandLine(lines.join("\n"))] : [])];
}
