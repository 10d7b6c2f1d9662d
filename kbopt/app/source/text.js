// The first screen: choosing a text, and seeing what was counted.

import { inputsIn, offer, offerList, onChange, onClick, onFiles } from "../../page/source/common/controls.js";
import { byId, byIdAs, element, fill } from "../../page/source/common/dom.js";
import { formatNumber, isolate, percent, phrase, say } from "../../page/source/common/language.js";
import { fillList } from "./controls.js";
import { clearRefusals, refuse } from "./refusals.js";
import { ask, follow, Latest, Refusal } from "./server.js";
import { called, nameOf, reason } from "./words.js";
import { change, choices, work } from "./work.js";

/** @import { Summary } from "./types.js" */
/** @typedef {[path: string, file: Blob]} Named */

const NAMES_SHOWN = 3;
const ENCODINGS = ["utf-8", "utf-16", "windows-1256", "iso-8859-6", "mac-farsi"];

const [counts, summaries] = [new Latest(), new Latest()];
const pasted = byIdAs("pasted", HTMLTextAreaElement);
/** @type {Summary | undefined} */
let summary;
/** @type {Named[]} */
let chosen = [];
let encoding = "";
let countedPaste = "";
export let isCounting = false;

/** @type {(files: Named[], paste?: string) => Promise<void>} */
async function count(files, paste = "") {
  const signal = counts.begin();
  const listing = `${JSON.stringify(files.map(([path, { size }]) => [path, size]))}\n`;
  const body = new Blob([listing, ...files.map(([, file]) => file)]);
  // A pasted text has no encoding to choose.
  [chosen, countedPaste, isCounting] = [paste ? [] : files, paste, true];
  clearRefusals();
  change({});
  try {
    /** @type {{ id: string }} */
    const { id } = await follow("texts", { body, signal, query: { encoding: (!paste && encoding) || null } });
    const names = [...new Set(files.map(([path]) => path.split("/")[0]))];
    const shown = [...names.slice(0, NAMES_SHOWN).map(isolate), ...(names.length > NAMES_SHOWN ? "…" : "")];
    work.files[id] = paste ? "" : shown.join(" + ");
    [summary, isCounting] = [undefined, false];
    change({ text: id, senders: [] });
  } catch (error) {
    if (signal.aborted) return;
    endCounting();
    if (error instanceof Refusal && error.pieces.includes("encoding")) byId("reading").toggleAttribute("open", true);
    refuse(error, "corpus");
  }
}

function endCounting(fields = {}) {
  counts.end();
  isCounting = false;
  change(fields);
}

/**
 * The files of a dropped file or folder.
 * @type {(entry: FileSystemEntry) => Promise<Named[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Named[][]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!some.length) return found.flat();
    found.push(...(await Promise.all(some.map(filesIn))));
  }
}

/** @param {DataTransferItem} item */
function droppedFiles(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  // What is dragged out of another program may have no place on the disk.
  return entry ? filesIn(entry) : file ? [/** @type {Named} */ ([file.name, file])] : [];
}

/** @param {DragEvent} event */
async function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault(); // Or else the browser would leave the page to show the file.
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type !== "drop" || byId("text-screen").hidden) return;
  await Promise.all([...event.dataTransfer.items].map(droppedFiles)).then(
    (found) => count(found.flat()),
    ({ message }) => refuse(new Refusal({ field: "corpus", pieces: [message] })),
  );
}

function countPasted() {
  if (!pasted.value.trim() || pasted.value === countedPaste) return;
  count([["pasted.txt", new Blob([pasted.value])]], pasted.value);
}

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
for (const id of ["files", "folder"]) {
  onFiles(`choose-${id}`, id, (files) => count(files.map((file) => [file.webkitRelativePath || file.name, file])));
}
pasted.addEventListener("paste", () => setTimeout(countPasted));
pasted.addEventListener("change", countPasted);
onClick("cancel-counting", endCounting);
onChange("texts", (text) => {
  [chosen, countedPaste] = [[], ""];
  endCounting({ text, senders: [] });
});
onChange("encoding", (name) => {
  encoding = name;
  if (chosen.length) count(chosen);
});
onChange("senders", () => change({ senders: inputsIn("senders").flatMap((box) => (box.checked ? box.value : [])) }));

export async function loadText() {
  const isNew = !summary;
  summary = await ask("summary", { body: work.job, signal: summaries.begin() });
  drawText();
  // In a small window, the question would be out of sight.
  if (isNew) byId("chat").scrollIntoView({ block: "nearest" });
}

export function drawText() {
  offer(
    "texts",
    choices.texts.map((name) => [name, say(name)]),
    [work.job.text],
  );
  offerList("encoding", [["", say("automatic")], ...ENCODINGS.map(asChoice)], encoding);
  byId("counting").hidden = !isCounting;
  byId("counted").hidden = isCounting || !summary;
  if (summary) drawSummary(summary);
}

/** @type {(name: string) => [string, string]} */
const asChoice = (name) => [name, name];

/** @param {Summary} summary */
function drawSummary({ letters, blend, formats, senders, folded, leftOut, notes, skipped, skippedCount }) {
  const { text } = work.job;
  const isBuiltIn = choices.texts.includes(text);
  byId("letters").replaceChildren(...phrase("letters", { count: element("strong", {}, formatNumber(letters)) }));
  const source = work.files[text] ? say("fromFiles", { name: nameOf(text) }) : say("fromPaste");
  fill("text-name", isBuiltIn ? say("builtInText", { name: say(text) }) : source);

  /** @type {(numbers: Record<string, number>, word: (kind: string) => string) => string} */
  const listed = (numbers, word) =>
    Object.entries(numbers)
      .map(([kind, number]) => `${word(kind)} (${formatNumber(number)})`)
      .join(say("comma"));
  const left = listed(leftOut, (kind) => say(`leftOut ${kind}`));
  const lines = [
    work.files[text] && say("readAs", { formats: listed(formats, (format) => called("read", format)) }),
    folded && say("folded", { count: formatNumber(folded) }),
    left && say("leftOut", { kinds: left }),
    ...notes.map((note) => say(note)),
    blend && say("blended", { count: formatNumber(blend) }),
  ];
  fillList(
    "text-notes",
    lines.flatMap((line) => (line ? [[line]] : [])),
  );

  byId("chat").hidden = senders.length < 2;
  const counted = senders.filter(({ isCounted }) => isCounted);
  fill("whose", counted.length > 1 ? say("manyCounted", { count: formatNumber(counted.length) }) : say("oneCounted"));
  offer(
    "senders",
    senders.map(({ name, share }) => [name, element("bdi", {}, name), element("small", {}, percent(share, 0))]),
    // Nobody is ticked while everybody counts, so that one click chooses one name.
    work.job.senders.length || counted.length > 1 ? work.job.senders : counted.map(({ name }) => name),
    "checkbox",
  );

  byId("skipped").hidden = !skippedCount;
  fill("skipped-count", say("skippedFiles", { count: formatNumber(skippedCount) }));
  fillList(
    "skipped-files",
    skipped.map(({ file, pieces }) => [element("bdi", {}, file), reason(pieces)]),
  );
}
