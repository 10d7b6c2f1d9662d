// A layout's characters are a list with one {level: text} for each key. None is ever changed in place.

/** Whether the Shift character is part of the keycap, by the rule of kbopt/keyboard/keycaps.py. */
const shiftRides = ({ plain, shift }, model) => model.symbols.includes(shift) || model.folds[shift] === plain;

/**
 * Trade what two keys type at the level `shown`; at the plain level, their keycaps.
 * A Shift character that has to give way to a keycap takes the place that was freed.
 */
function swapKeys(chars, a, b, shown, model) {
  const withShift = shown === "plain" && (shiftRides(chars[a], model) || shiftRides(chars[b], model));
  const moving = withShift ? ["plain", "shift"] : [shown];
  const swapped = structuredClone(chars);
  for (const level of moving) [swapped[a][level], swapped[b][level]] = [chars[b][level], chars[a][level]];
  return swapped;
}

const sameKey = (a, b) => Object.keys(LEVELS).every((level) => a[level] === b[level]);
const sameChars = (a, b) => a.every((levels, key) => sameKey(levels, b[key]));

/** The text that kbopt itself would write for this layout. */
function layoutFile(chars) {
  const lines = [TABLES.layout.fileHeads[sameChars(chars, TABLES.layout.chars) ? "same" : "edited"]];
  KEYS.forEach(({ name, cap, line }, key) => {
    const levels = Object.entries(chars[key]).flatMap(([level, text]) => (text ? `${level} = ${quote(text)}` : []));
    if (levels.length) lines.push(`${name} = { ${levels.join(", ")} }  # key ${cap}`);
    if (KEYS[key + 1]?.line !== line) lines.push("");
  });
  return lines.join("\n");
}

/** A TOML string in which nothing is invisible and no mark climbs onto a quote. */
function quote(text) {
  const escape = (char) => {
    const hex = char.codePointAt(0).toString(16);
    return hex.length <= 4 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
  };
  return `"${text.replace(/["\\]/g, "\\$&").replace(/(?! )[\p{C}\p{Z}\p{M}]/gu, escape)}"`;
}

/** A name that differs with the text. A browser renames a download whose name is taken, and does not tell the page. */
function layoutFileName(text) {
  const fnv1a = [...text].reduce((hash, char) => Math.imul(hash ^ char.codePointAt(0), 0x01000193), 0x811c9dc5);
  return `my-layout-${(fnv1a >>> 0).toString(36)}.toml`;
}
