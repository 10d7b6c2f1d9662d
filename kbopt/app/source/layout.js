// The third screen: the layout with its proof, its pins, and what it changes.

import { fillTable, historyCommand, onClick } from "../../page/source/common/controls.js";
import { byId, element, fill, setProperties } from "../../page/source/common/dom.js";
import { labelOf } from "../../page/source/common/labels.js";
import { formatNumber, isolate, percent, phrase, say } from "../../page/source/common/language.js";
import { Easel } from "./controls.js";
import { refuse } from "./refusals.js";
import { currentOutcome, run } from "./run.js";
import { ask } from "./server.js";
import { metricName, nameOf } from "./words.js";
import { canUndo, change, same, undo, work } from "./work.js";

/** @import { Change, Job, Outcome, Standing, Verdict } from "./types.js" */

/** Less is shown as 0.00. */
const LEAST_PIN_COST = 0.00005;

const easel = new Easel("board", (char, key) => {
  const others = Object.entries(work.job.pins).filter(([, pinned]) => pinned !== char);
  if (char) change({ pins: { ...Object.fromEntries(others), [key]: char } });
});

onClick("stop", () => ask("stop", { body: {} }).catch(refuse));
onClick("undo", undo);
byId("pins").addEventListener("click", ({ target }) => {
  const key = target instanceof HTMLElement && target.closest("button")?.value;
  if (key) change({ pins: Object.fromEntries(Object.entries(work.job.pins).filter(([other]) => other !== key)) });
  else if (key === "") change({ keep_latin: false });
  byId("undo").focus({ preventScroll: true });
});
addEventListener("keydown", (event) => {
  if (byId("layout-screen").hidden || event.target instanceof HTMLInputElement) return;
  if (historyCommand(event) === "historyUndo") undo();
});

/**
 * Whether the second job is the first with one more pin, or with a pin moved.
 * @type {(before: Job, after: Job) => boolean}
 */
export const addsPin = (before, after) =>
  onlyPinsDiffer(before, after) && Object.entries(after.pins).some(([key, char]) => before.pins[key] !== char);

/** @type {(a: Job, b: Job) => boolean} */
const onlyPinsDiffer = (a, b) => same({ ...a, pins: {} }, { ...b, pins: {} });

export function drawLayout() {
  const [outcome, { standing, isStale }] = [currentOutcome(), run];
  easel.show(standing?.drawing);
  for (const id of ["board", "gain"]) byId(id).ariaBusy = String(isStale);
  drawProof(standing && isStale ? { ...standing, mostGain: null } : standing, outcome);
  drawPins();
  fill("pin-cost", outcome ? pinCost() : "");
  byId("undo").ariaDisabled = String(!canUndo());
  byId("consequences").hidden = !run.outcome;
  byId("consequences").ariaBusy = String(!outcome);
  byId("costs").hidden = !outcome;
  if (outcome) drawConsequences(outcome);
}

/** @type {(standing: Standing | undefined, outcome: Outcome | undefined) => void} */
function drawProof(standing, outcome) {
  const { gain = 0, mostGain = null } = standing ?? {};
  const fields = { gain: element("strong", {}, percent(Math.abs(gain))), known: nameOf(work.job.known) };
  const headline = standing ? phrase(`${work.device}${gain < 0 ? "Loss" : "Gain"}`, fields) : [say("layoutStep")];
  fill("gain", ...headline);

  const searching = mostGain === null ? "searching" : "proving";
  const status = outcome ? (outcome.isProved ? "proved" : "unproved") : run.isRunning ? searching : "";
  fill("status", status && say(status));
  byId("status").className = status;
  byId("stop").hidden = !run.isRunning;
  byId("again").hidden = status !== "unproved";

  const found = status === "proved" ? 1 : mostGain && gain > 0 ? Math.min(1, gain / mostGain) : 0;
  setProperties(byId("meter"), { found });
  byId("meter").classList.toggle("searching", run.isRunning);

  // Rounded up, so that what is shown is still true.
  const bound = mostGain === null ? "" : say("bound", { most: percent(Math.ceil(mostGain * 1000) / 1000) });
  const ended = outcome?.stoppedBy === "time limit" ? say("timeRanOut") : say("stopped");
  const proved = say("provedHelp", { seconds: formatNumber(outcome?.seconds ?? 0, 1) });
  const help = {
    searching: run.isStale ? "" : say("searchingHelp"),
    proving: bound,
    proved,
    unproved: `${ended} ${bound}`,
    "": "",
  };
  fill("bound", help[/** @type {keyof typeof help} */ (status)]);
}

function drawPins() {
  const { keys = [], labels = {} } = run.standing?.drawing.lookups ?? {};
  /** @type {(value: string, text: string) => HTMLElement} */
  const chip = (value, text) =>
    element("button", { type: "button", value, ariaLabel: say("lift", { pin: text }), title: say("liftPin") }, text);
  const chips = Object.entries(work.job.pins).map(([key, char]) => {
    const cap = keys.find(({ name }) => name === key)?.cap ?? key;
    const fields = { char: isolate(labelOf(char, labels)), key: isolate(cap) };
    return chip(key, work.device === "phone" ? fields.char : say("pin", fields));
  });
  const latin = run.standing?.drawing.pinned.some((key) => !(keys[key].name in work.job.pins));
  fill("pins", latin && work.job.keep_latin ? chip("", say("latinPins")) : "", ...chips);
}

function pinCost() {
  const [before, after] = work.steps.slice(-2);
  if (!after || !onlyPinsDiffer(before.job, after.job)) return "";
  const cost = before.gain - after.gain;
  const kind = addsPin(before.job, after.job) ? "pin" : "lift";
  const fields = { before: percent(before.gain, 2), after: percent(after.gain, 2) };
  const name = Math.abs(cost) < LEAST_PIN_COST ? `${kind}Free` : cost > 0 ? "pinCost" : `${kind}Gain`;
  const sentence = say(name, { ...fields, points: formatNumber(Math.abs(100 * cost), 2) });
  return before.isProved && after.isProved ? sentence : `${sentence} ${say("pinUnproved")}`;
}

/** @param {Outcome} outcome */
function drawConsequences({ changedKeys, time, better, worse, ratio, costs }) {
  const [estimate, low, high] = [time.estimate, time.low, time.high].map((share) => percent(share, 0));
  const times = say(`${work.device}Time`, { estimate, low, high });
  fill("time", `${say("changedKeys", { count: formatNumber(changedKeys) })} ${times}`);
  /** @param {Change} change */
  const row = ({ metric, before, after }) => [metricName(metric), percent(before), percent(after)];
  for (const [id, changes] of Object.entries({ better, worse })) {
    fillTable(id, [say(id), say("now"), say("then")], changes.length ? changes.map(row) : [[say("nothing"), "", ""]]);
  }
  fill("verdict", run.verdict ? verdictText(run.verdict) : say("judging"));
  fill("caveat", say(`${work.device}Caveat`));
  const rows = Object.entries(costs).map(([term, both]) => [say(term), ...both.map((cost) => formatNumber(cost, 4))]);
  const ratios = [say("ratioRow"), formatNumber(1, 4), formatNumber(ratio, 4)];
  fillTable("costs", [say("perSymbol"), say("standard"), say("thisLayout")], [...rows, ratios]);
}

/** @param {Verdict} verdict */
function verdictText({ reason, published, saving }) {
  return say(reason, { name: isolate(published ?? ""), gain: percent(Math.abs(saving ?? 0), 2) });
}
