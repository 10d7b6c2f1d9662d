// A rearranged layout as a file, and the command that scores it.

import { byId, commandLine, download, element } from "./common/dom.js";
import { longPressesOf, typesSomething } from "./common/labels.js";
import { phrase } from "./common/language.js";
import { sameChars } from "./layout.js";
import { KEYS, LOOKUPS, TARGET } from "./lookups.js";

/** @import { Chars, Model } from "./types.js" */

/** The length of 2³² in base 36. */
const CODE_LENGTH = 7;
/** @type {Record<string, string>} */
const TEXT_FILES = { given: "GIVEN-TEXT", own: "YOUR-TEXT.txt", typingBox: "YOUR-TEXT.txt" };

/** @type {(chars: Chars, source: string, model: Model) => void} */
export function saveLayout(chars, source, model) {
  const { same, edited } = LOOKUPS.fileHeads;
  const keys = keyLines(chars);
  // Both names follow the content: a browser silently renames a download whose name is taken, and exports go by the layout's.
  const code = codeOf(same + keys);
  const name = `my-layout-${code}.toml`;
  download(name, `${sameChars(chars, TARGET.chars) ? same : edited.join(code)}\n${keys}`);

  const command = `kbopt compare ${name} --corpus ${TEXT_FILES[source] ?? source} ${model.options}`;
  // The page knows no paths. A word in capitals stands for each, and has a string that explains it.
  const standIns = command.match(/(?<= )(YOUR|GIVEN)-\S+/g) ?? [];
  const explained = standIns.flatMap((word) => [...phrase(word, { word: element("bdi", {}, word) }), " "]);
  const commands = { command: commandLine(command), install: installCommand(name) };
  byId("swap-status").replaceChildren(...phrase("saved", commands), ...explained);
}

/**
 * What leads from a layout's file to typing with it.
 * @param {string} file
 */
export const installCommand = (file) =>
  commandLine(LOOKUPS.isPhone ? `kbopt export ${file} --format heliboard` : `kbopt install ${file}`);

/**
 * As kbopt itself would write them.
 * @param {Chars} chars
 */
function keyLines(chars) {
  const keys = KEYS.map((key, index) => ({ ...key, typed: chars[index] })).filter(({ typed }) => typesSomething(typed));
  const lines = keys.flatMap(({ name, cap, fileRow, typed }, index) => {
    const held = `[${longPressesOf(typed).map(quote).join(", ")}]`;
    const levels = Object.entries(typed).flatMap(([level, text]) =>
      text ? `${level} = ${level === "long_press" ? held : quote(text)}` : [],
    );
    const line = `${name} = { ${levels.join(", ")} }${LOOKUPS.isPhone ? "" : `  # key ${cap}`}`;
    return keys[index + 1]?.fileRow === fileRow ? line : [line, ""];
  });
  return lines.join("\n");
}

/** @param {string} char */
const codePoint = (char) => char.codePointAt(0) ?? 0;

/**
 * A TOML string in which nothing is invisible and no mark climbs onto a quote.
 * @param {string} text
 */
function quote(text) {
  const escaped = text.replace(/["\\]/g, "\\$&").replace(/(?! )[\p{C}\p{Z}\p{M}]/gu, (char) => {
    const hex = codePoint(char).toString(16);
    return hex.length <= 4 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
  });
  return `"${escaped}"`;
}

/** @param {string} text */
function codeOf(text) {
  const fnv1a = [...text].reduce((hash, char) => Math.imul(hash ^ codePoint(char), 0x01000193), 0x811c9dc5);
  return (fnv1a >>> 0).toString(36).padStart(CODE_LENGTH, "0");
}
