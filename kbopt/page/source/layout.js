// How a layout types a character, and how it is rearranged.

import { longPressesOf, sameKey } from "./common/labels.js";
import { LOOKUPS, SPACE } from "./lookups.js";

/** @import { Chars, Costs, Level, Model, Stroke } from "./types.js" */

/**
 * The key, level and effort with which a typist types the character, if the layout has it on that keyboard.
 * @type {(char: string, chars: Chars, costs: Costs) => Stroke | undefined}
 */
export const strokeOf = (char, chars, { strokes }) =>
  strokes.find(({ key, level }) =>
    level === "long_press" ? longPressesOf(chars[key]).includes(char) : chars[key][level] === char,
  );

/**
 * Whether the Shift character is part of the keycap, by the rule of kbopt/keyboard/keycaps.py.
 * @type {(chars: Chars, key: number, model: Model) => boolean}
 */
function shiftRides(chars, key, model) {
  const { plain, shift } = chars[key];
  const hasEasierPlace = shift === chars[SPACE].shift || chars.some((levels) => levels.plain === shift);
  const isRider = LOOKUPS.spelling.isPersian ? model.symbols.includes(shift) : Boolean(shift);
  return !hasEasierPlace && (isRider || model.countsAs[shift] === plain);
}

/**
 * Trade what two keys type at the level `shown`; at the plain level, their keycaps.
 * A Shift character that has to give way to a keycap takes the place that was freed.
 * @type {(chars: Chars, a: number, b: number, shown: Level, model: Model) => Chars}
 */
export function swapKeys(chars, a, b, shown, model) {
  const withShift = shown === "plain" && [a, b].some((key) => shiftRides(chars, key, model));
  /** @type {Level[]} */
  const moving = LOOKUPS.isPhone ? ["plain", "long_press"] : withShift ? ["plain", "shift"] : [shown];
  const swapped = structuredClone(chars);
  for (const level of moving) [swapped[a][level], swapped[b][level]] = [chars[b][level], chars[a][level]];
  return swapped;
}

/** @type {(a: Chars, b: Chars) => boolean} */
export const sameChars = (a, b) => a.every((levels, key) => sameKey(levels, b[key]));
