// Characters and keys, as they are shown within a sentence.

import { element } from "./common/dom.js";
import { capOf, drawnAs, fingerName, labelOf } from "./common/labels.js";
import { say } from "./common/language.js";
import { KEYS, LEVELS, LOOKUPS, WRITING } from "./lookups.js";

/** @import { Place } from "./types.js" */

/** @param {string} char */
export const nameOf = (char) => labelOf(char, LOOKUPS.labels);

/** @param {string} char */
export const charChip = (char) => element("kbd", { className: "char", ...WRITING }, drawnAs(nameOf(char)));

/** @param {Place} place */
export function keyChips({ key, level }) {
  // A phone's keys have no names but their letters.
  if (LOOKUPS.isPhone) return level === "long_press" ? say("hold") : "";
  const caps = [...LEVELS[level], capOf(KEYS[key])].flatMap((cap) => ["+", element("kbd", {}, cap)]);
  return element("bdi", { dir: "ltr" }, ...caps.slice(1));
}

/**
 * A character, the keys that type it, and the finger.
 * @type {(char: string, place?: Place) => HTMLElement}
 */
export function strokeHint(char, place) {
  const hint = element("span", {}, charChip(char));
  if (place && char !== " ") hint.append(" ", keyChips(place));
  const spot = place && KEYS[place.key].spot;
  if (spot && !LOOKUPS.isPhone && spot.hand !== "neither") hint.append(` (${fingerName(spot.hand, spot.finger)})`);
  return hint;
}
