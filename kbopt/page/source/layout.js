// A layout's characters are a list with one {level: text} for each key. None is ever changed in place.

/** Whether the Shift character is part of the keycap, by the rule of kbopt/keyboard/keycaps.py. */
function shiftRides(chars, key, model) {
  const { plain, shift } = chars[key];
  const hasEasierPlace = shift === chars[SPACE].shift || chars.some((levels) => levels.plain === shift);
  return !hasEasierPlace && (model.symbols.includes(shift) || model.folds[shift] === plain);
}

/**
 * Trade what two keys type at the level `shown`; at the plain level, their keycaps.
 * A Shift character that has to give way to a keycap takes the place that was freed.
 */
function swapKeys(chars, a, b, shown, model) {
  const withShift = shown === "plain" && [a, b].some((key) => shiftRides(chars, key, model));
  const moving = withShift ? ["plain", "shift"] : [shown];
  const swapped = structuredClone(chars);
  for (const level of moving) [swapped[a][level], swapped[b][level]] = [chars[b][level], chars[a][level]];
  return swapped;
}

const sameKey = (a, b) => Object.keys(LEVELS).every((level) => a[level] === b[level]);
const sameChars = (a, b) => a.every((levels, key) => sameKey(levels, b[key]));

const typesSomething = (levels) => Object.values(levels).some(Boolean);

/** The text that kbopt itself would write for this layout. */
function layoutFile(chars, original) {
  const lines = [LOOKUPS.fileHeads[sameChars(chars, original) ? "same" : "edited"]];
  const keys = KEYS.map((key, index) => ({ ...key, typed: chars[index] })).filter(({ typed }) => typesSomething(typed));
  keys.forEach(({ name, cap, fileRow, typed }, index) => {
    const levels = Object.entries(typed).flatMap(([level, text]) => (text ? `${level} = ${quote(text)}` : []));
    lines.push(`${name} = { ${levels.join(", ")} }  # key ${cap}`);
    if (keys[index + 1]?.fileRow !== fileRow) lines.push("");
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
