// How a character is typed.

import { longPressesOf } from "./common/labels.js";

/** @import { Chars, Costs, Stroke } from "./types.js" */

/**
 * The key, level and effort with which a typist types the character, if the layout has it on that keyboard.
 * @type {(char: string, chars: Chars, costs: Costs) => Stroke | undefined}
 */
export const strokeOf = (char, chars, { strokes }) =>
  strokes.find(({ key, level }) =>
    level === "long_press" ? longPressesOf(chars[key]).includes(char) : chars[key][level] === char,
  );
