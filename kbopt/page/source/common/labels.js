// What characters and keys are called.

import { addStrings, hasString, say } from "./language.js";

/** @import { Key, Levels } from "./types.js" */

export const SPACE_KEY = "SPCE";
export const HALF_SPACE = "\u200c";

addStrings({
  en: { empty: "empty", halfSpace: "Half-space", SPCE: "Space", LSGT: "<>", MUHE: "Left thumb", HENK: "Right thumb" },
  fa: { empty: "خالی", halfSpace: "نیم‌فاصله", SPCE: "فاصله", LSGT: "<>", MUHE: "شست چپ", HENK: "شست راست" },
});
addStrings({ en: { longPress: "long press" }, fa: { longPress: "لمس طولانی" } });

/**
 * What a place types, in a form that can be seen.
 * @type {(text: string, labels: Record<string, string>) => string}
 */
export function labelOf(text, labels) {
  if (text === " ") return say(SPACE_KEY);
  if (text === HALF_SPACE) return say("halfSpace");
  return Object.hasOwn(labels, text) ? labels[text] : text;
}

/**
 * What is printed on the key of an ordinary keyboard. Only a name of the user's own is shown as it is.
 * @param {Key} key
 */
export function capOf({ name, cap, code }) {
  if (hasString(name)) return say(name);
  return cap === name && code ? code.replace(/Left|Right/, "") : cap;
}

/** @type {(hand: string, finger: string) => string} */
export const fingerName = (hand, finger) =>
  say("byFinger", { hand: say(`${hand}Hand`), finger: say(`${finger}Finger`) });

/**
 * The font gives a lone heh its two-eyed shape, and its rial sign is too dense to read on a key.
 * @param {string} label
 */
export const drawnAs = (label) => (label === "ه" ? "\ufee9" : label.replaceAll("\ufdfc", "ریال"));

/** @param {Levels} levels */
export const longPressesOf = (levels) => levels.long_press.split("\n").filter(Boolean);

/** @param {Levels} levels */
export const typesSomething = (levels) => Object.values(levels).some(Boolean);

/** @type {(a: Levels, b: Levels) => boolean} */
export const sameKey = (a, b) =>
  Object.entries(a).every(([level, text]) => b[/** @type {keyof Levels} */ (level)] === text);
