// The cost beside the standard's.

import { nameOf } from "./chips.js";
import { tableRow } from "./common/controls.js";
import { byId, element } from "./common/dom.js";
import { formatNumber, hasString, isolate, language, percent, phrase, say } from "./common/language.js";
import { LOOKUPS, WRITING } from "./lookups.js";

/** @import { Assessment, Problem } from "./score.js" */
/** @import { Model } from "./types.js" */

export const RATIO_DECIMALS = 4;
const COST_DECIMALS = LOOKUPS.isPhone ? 1 : 6;

/** @type {(assessment: Assessment | Problem, model: Model) => void} */
export function showCosts(assessment, model) {
  const hasProblem = "problem" in assessment;
  showModel(model, hasProblem ? model.keyboard : assessment.keyboard);
  byId("problem").textContent = hasProblem ? explain(assessment) : "";
  byId("figures").hidden = hasProblem;
  if (!hasProblem) showFigures(assessment);
}

/** @type {(model: Model, usedKeyboard: string) => void} */
function showModel({ name, symbols, keyboard, forStandard }, usedKeyboard) {
  const counted = symbols.every((symbol) => /[\p{L}\p{M}]/u.test(symbol)) ? "countsLetters" : "countsMarks";
  byId("model-help").textContent = `${say(hasString(`${name}Model`) ? `${name}Model` : "ownModel")} ${say(counted)}`;
  const standard = say(LOOKUPS.standard.isDefault ? "defaultStandard" : "otherStandard", {
    name: isolate(LOOKUPS.standard.name),
  });
  const boards =
    forStandard && !LOOKUPS.isPhone
      ? say(usedKeyboard === keyboard ? "standardOn" : "bothOn", { board: isolate(forStandard.keyboard) })
      : "";
  byId("basis").textContent = [say("costHelp"), standard, boards].join(" ");
}

/** @param {string[]} symbols */
const listed = (symbols) => symbols.map((symbol) => isolate(nameOf(symbol))).join(say("comma"));

/** @param {Problem} problem */
function explain({ problem, missing = [] }) {
  return say(problem, {
    symbols: listed(missing),
    language: new Intl.DisplayNames(language, { type: "language" }).of(WRITING.lang) ?? WRITING.lang,
  });
}

/** @param {Assessment} assessment */
function showFigures({ cost, baseline, ratio, time, symbols, leftOut }) {
  Object.assign(byId("ratio"), { value: ratio, textContent: formatNumber(ratio, RATIO_DECIMALS) });
  const change = Math.round(1000 * Math.abs(ratio - 1)) / 10;
  const verdict = !change ? "same" : ratio < 1 ? "less" : "more";
  byId("verdict").textContent = say(verdict, { percent: formatNumber(change, 1) });
  const shares = Object.entries(time ?? {}).map(([name, share]) => [
    name,
    element("data", { value: String(share) }, percent(share, 0)),
  ]);
  byId("time").replaceChildren(...phrase(time ? "time" : "peak", Object.fromEntries(shares)));
  byId("left-out").hidden = !leftOut.length;
  byId("left-out").textContent = say("leftOut", { symbols: listed(leftOut) });
  byId("symbols").textContent = say("symbols", { count: formatNumber(symbols) });

  /** @param {number} value */
  const cell = (value) => element("data", { value: String(value) }, formatNumber(value, COST_DECIMALS));
  const rows = Object.keys(cost).map((term) =>
    Object.assign(tableRow([say(term), cell(cost[term]), cell(baseline[term])]), { id: `term-${term}` }),
  );
  byId("terms").replaceChildren(...rows);
}
