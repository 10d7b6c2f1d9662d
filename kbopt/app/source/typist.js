// The second screen: the device, the known layout and how much to relearn. With it come the designers' settings.

import { offer, offerList, onChange, onFiles } from "../../page/source/common/controls.js";
import { byId, byIdAs, element, fill } from "../../page/source/common/dom.js";
import { formatNumber, say } from "../../page/source/common/language.js";
import { Easel, fillList, offerNumbers, onNumber } from "./controls.js";
import { refuse } from "./refusals.js";
import { ask, Latest } from "./server.js";
import { metricName, nameOf, reason } from "./words.js";
import { change, choices, defaultsFor, offered, work } from "./work.js";

/** @import { Choice } from "../../page/source/common/controls.js" */
/** @import { Preview } from "./types.js" */

const MOVES = [6, 10, 15];
const FILE_FIELDS = /** @type {const} */ (["known", "model", "keyboard", "pair_table"]);

const [previews, easel] = [new Latest(), new Easel("known-board")];
const keepLatin = byIdAs("keep-latin", HTMLInputElement);
/** @type {Preview | undefined} */
let preview;
let previewed = "";

/** @type {(field: (typeof FILE_FIELDS)[number], name: string) => void} */
function choose(field, name) {
  // Changed weights are changes to one model.
  change({ [field]: name || null, ...(["model", "pair_table"].includes(field) && { weights: {} }) });
}

/** @type {(numbers: Record<string, number>, name: string, number: number | null) => Record<string, number>} */
function withNumber(numbers, name, number) {
  const { [name]: _, ...others } = numbers;
  return number === null ? others : { ...others, [name]: number };
}

/**
 * So that 0.07 is 7%, and not 7.000000000000001%.
 * @param {number} number
 */
const tidy = (number) => Number(number.toPrecision(12));

for (const field of FILE_FIELDS) {
  onChange(field, (name) => choose(field, name));
  onFiles(`choose-${field}`, `${field}-file`, async ([file]) => {
    try {
      /** @type {{ id: string }} */
      const { id } = await ask("files", { body: file, query: { name: file.name } });
      work.files[id] = file.name;
      choose(field, id);
    } catch (error) {
      refuse(error, field === "known" ? "from_layout" : field);
    }
  });
}
onChange("device", (name) => {
  const device = name === "phone" ? "phone" : "desk";
  change(defaultsFor(device), device);
});
onChange("moves", (moves) => change({ moves: moves ? Number(moves) : null }));
onChange("keep-latin", () => change({ keep_latin: keepLatin.checked }));
onNumber("search", (number, name) => {
  change(name === "moves" ? { moves: number && Math.round(number) } : { time_limit: number ?? choices.timeLimit });
});
onNumber("weights", (weight, term) => change({ weights: withNumber(work.job.weights, term, weight) }));
onNumber("loads", (limit, part) => {
  change({ max_loads: withNumber(work.job.max_loads, part, limit && tidy(limit / 100)) });
});

export async function loadTypist() {
  preview = await ask("setup", { body: work.job, signal: previews.begin() });
  previewed = work.job.known;
}

export function drawTypist() {
  const { job, device } = work;
  offer(
    "device",
    [described("desk", say("desk"), "deskHelp"), described("phone", say("phone"), "phoneHelp")],
    [device],
  );
  for (const field of FILE_FIELDS) {
    const names = { ...offered(), keyboard: ["", ...offered().keyboard], pair_table: [""] }[field];
    const all = [...new Set([...names, job[field] ?? ""])];
    offerList(
      field,
      all.map((name) => [name, name ? nameOf(name) : say(`no ${field}`)]),
      job[field] ?? "",
    );
  }

  /** @param {number} moves */
  const few = (moves) => {
    const keys = say(moves === offered().defaults.moves ? "keysAdvised" : "keys", { count: formatNumber(moves) });
    return described(String(moves), keys, MOVES.includes(moves) ? `moves ${moves}` : "movesOwn");
  };
  const counts = [...new Set([...MOVES, job.moves ?? MOVES[0]])].sort((a, b) => a - b);
  offer("moves", [...counts.map(few), described("", say("afresh"), "afreshHelp")], [String(job.moves ?? "")]);
  byId("latin").hidden = job.moves === null || device === "phone";
  keepLatin.checked = job.keep_latin;

  easel.show(preview?.drawing);
  byId("known-board").ariaBusy = String(previewed !== job.known);
  fill("known-help", say(`${device}KnownHelp`));
  byId("noticed").hidden = !preview?.notices.length;
  fillList("known-notices", preview?.notices.map((pieces) => [reason(pieces)]) ?? []);
  drawDesigners();
}

/** @type {(value: string, label: string, help: string) => Choice} */
const described = (value, label, help) => [value, label, element("small", {}, say(help))];

function drawDesigners() {
  const { moves, time_limit, weights, max_loads } = work.job;
  offerNumbers("search", [
    ["moves", say("field max_moves"), moves],
    ["time_limit", say("field time_limit"), time_limit],
  ]);
  if (!preview) return;
  offerNumbers(
    "weights",
    Object.entries(preview.weights).map(([term, weight]) => [term, say(term), weights[term] ?? weight]),
  );
  const limit = (/** @type {string} */ part) => (part in max_loads ? tidy(100 * max_loads[part]) : null);
  offerNumbers(
    "loads",
    preview.loads.map((part) => [part, metricName(part), limit(part)]),
  );
}
