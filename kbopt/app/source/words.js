// The app's words, over those of the try-out page.

import { element } from "../../page/source/common/dom.js";
import { fingerName } from "../../page/source/common/labels.js";
import { addStrings, hasString, isolate, say } from "../../page/source/common/language.js";
import { ask } from "./server.js";
import { work } from "./work.js";

/** @import { Strings } from "../../page/source/common/types.js" */
/** @import { Pieces } from "./types.js" */

/** @type {Strings[]} */
const tables = await Promise.all(["page", "app"].map((part) => ask(`${part}/source/strings.json`)));
for (const table of tables) addStrings(table);

/**
 * Something that Python names, in plain words if the strings have that kind and name.
 * @type {(kind: string, name: string) => string}
 */
export const called = (kind, name) => (hasString(`${kind} ${name}`) ? say(`${kind} ${name}`) : isolate(name));

/**
 * A layout, model or keyboard: an upload by its file's name, and a built-in one in plain words where it has them.
 * @param {string} name
 */
export const nameOf = (name) => (name in work.files ? isolate(work.files[name]) : called("name", name));

/** @param {string} metric */
export function metricName(metric) {
  const [hand, finger] = metric.split("_");
  if (hasString(metric)) return say(metric);
  return say("fingerLoad", { finger: fingerName(hand, finger) });
}

/**
 * A reason from below the app, which is English, with its fields named as this page labels them.
 * @param {Pieces} pieces
 */
export function reason(pieces) {
  const parts = pieces.map((piece, index) => (index % 2 ? `“${called("field", piece)}”` : piece));
  // Persian letters in it would otherwise carry the numbers and brackets beside them off to the other side.
  const text = parts.join("").replace(/\p{Script=Arabic}+(?:[ \u200c]\p{Script=Arabic}+)*/gu, isolate);
  return element("span", { className: "reason", lang: "en", dir: "ltr" }, text);
}
