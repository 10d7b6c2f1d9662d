// The last screen: the installer, the stages and the tutor, the report and the result folder.

import { byId, byIdAs, commandLine, element, setText } from "../../page/source/common/dom.js";
import { drawnAs, labelOf } from "../../page/source/common/labels.js";
import { formatNumber, isolate, language, say } from "../../page/source/common/language.js";
import { Easel, fill, fillList, offer, onChange, onClick } from "./controls.js";
import { clearRefusals, refuse } from "./refusals.js";
import { currentOutcome, run } from "./run.js";
import { address, ask, Latest, save } from "./server.js";
import { percent } from "./words.js";
import { change, offered, work } from "./work.js";

/** @import { Choice } from "./controls.js" */
/** @import { Installing, Instruction, Stage } from "./types.js" */

const [requests, easel] = [new Latest(), new Easel("stage-board")];
/** @type {{ id?: string, published: boolean, stage: number | null, stages?: Stage[], installing?: Installing }} */
let taking = { published: false, stage: null };
let preferredFormat = "";

const format = () => (offered().formats.includes(preferredFormat) ? preferredFormat : offered().formats[0]);
const query = () => ({ published: taking.published, stage: taking.stage, format: format(), lang: language });

/** For each button: what it fetches, and the field beside which a refusal goes. */
const DOWNLOADS = {
  installer: ["installer", "format"],
  tutor: ["tutor", "stage"],
  sheets: ["sheets", "stage"],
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
  taking = { id: taking.id, published: goal === "published", stage: null };
  change({});
});
onChange("stages", (stage) => {
  taking.stage = stage ? Number(stage) : null;
  change({});
});
onChange("formats", (name) => {
  preferredFormat = name;
  change({});
});

/** @param {() => void} redraw */
export async function loadTake(redraw) {
  const [id, signal] = [currentOutcome()?.id, requests.begin()];
  if (id !== taking.id) taking = { id, published: false, stage: null };
  if (!id) return;
  redraw();
  taking.installing = await ask(`results/${id}/installing`, { query: query(), signal });
  redraw();
  try {
    taking.stages ??= await ask(`results/${id}/stages`, { query: query(), signal });
  } catch (error) {
    if (!signal.aborted) taking.stages = [];
    refuse(error, "stage");
  }
}

export function drawTake() {
  const outcome = currentOutcome();
  byId("take-screen").inert = !outcome || outcome.id !== taking.id;
  byId("take-screen").ariaBusy = String(byId("take-screen").inert);
  if (!outcome) return;
  const { published, stage, stages, installing } = taking;
  offer("goals", goals(), [published ? "published" : "own"]);
  easel.show(installing?.drawing);
  offer(
    "formats",
    offered().formats.map((name) => [name, say(`${work.device} ${name}`)]),
    [format()],
  );
  setText("installer", stage ? say("saveStage", { number: formatNumber(stage) }) : say("saveInstaller"));
  fillList("omissions", installing?.omissions.map((omission) => [`Left out ${omission}.`]) ?? []);
  fillList("install", installing?.install.map(instruction) ?? []);
  fillList("removal", installing?.removal.map(instruction) ?? []);

  setText("stages-help", say(stages ? (stages.length > 1 ? "stagesHelp" : "oneStage") : "findingStages"));
  const all = stages && stages.length > 1 ? [...stages.map(stageChoice), ["", say("allAtOnce")]] : [];
  offer("stages", /** @type {Choice[]} */ (all), [String(stage ?? "")]);
  byId("sheets").hidden = stages?.length === 0;
  byIdAs("open-tutor", HTMLAnchorElement).href = address(`results/${outcome.id}/tutor`, { published });

  setText("command-help", say(outcome.isProved ? "commandHelp" : "unprovedCommandHelp"));
  // A line would otherwise break at any hyphen.
  const options = outcome.command.split(/ (?=--)/).map((option) => element("span", {}, option));
  fill("command", [element("samp", {}, ...options.flatMap((option, index) => (index ? [" ", option] : [option])))]);
}

/** @returns {Choice[]} */
function goals() {
  const { verdict } = run;
  if (!verdict || verdict.is_same) return [];
  const advice = (/** @type {boolean} */ isAdvised) => (isAdvised ? [element("small", {}, say("advised"))] : []);
  return [
    ["own", say("ownLayout"), ...advice(verdict.beats)],
    ["published", say("publishedLayout", { name: isolate(verdict.published) }), ...advice(!verdict.beats)],
  ];
}

/** @type {(stage: Stage, index: number) => Choice} */
function stageChoice({ chars, gain }, index) {
  const labels = taking.installing?.drawing.lookups.labels ?? {};
  const keys = element("span", { dir: "rtl" }, ...chars.map((c) => element("kbd", {}, drawnAs(labelOf(c, labels)))));
  const saving = say(`${work.device}Stage${gain < 0 ? "Loss" : "Gain"}`, { gain: percent(Math.abs(gain)) });
  return [String(index + 1), say("stage", { number: formatNumber(index + 1) }), keys, element("small", {}, saving)];
}

/** @param {Instruction} step */
function instruction({ text, persian, lines }) {
  return [language === "fa" ? persian : text, ...(lines.length ? [commandLine(lines.join("\n"))] : [])];
}
