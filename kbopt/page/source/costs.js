// The cost beside the standard's.

const COST_DECIMALS = 6;
const RATIO_DECIMALS = 4;

const languageName = () => new Intl.DisplayNames(language, { type: "language" }).of(WRITING.lang);

function showCosts({ problem, missing = [], cost, baseline, ratio, symbols, keyboard }, model) {
  byId("model-help").textContent = say(`${model.name}Model` in LOOKUPS.strings.en ? `${model.name}Model` : "ownModel");
  const { isDefault, name } = LOOKUPS.standard;
  const boards = model.baseline && say(keyboard === model.keyboard ? "standardOn" : "bothOn", { board: isolate(model.baseline.keyboard) });
  byId("basis").textContent = [say("costHelp"), say(isDefault ? "isiri" : "otherStandard", { name: isolate(name) }), boards].join(" ");

  const named = missing.map((symbol) => isolate(labelOf(symbol))).join(say("comma"));
  byId("problem").textContent = problem ? say(problem, { symbols: named, language: languageName() }) : "";
  byId("figures").hidden = Boolean(problem);
  if (problem) return;

  Object.assign(byId("ratio"), { value: ratio, textContent: formatNumber(ratio, RATIO_DECIMALS) });
  const percent = Math.round(1000 * Math.abs(ratio - 1)) / 10;
  const verdict = !percent ? "same" : ratio < 1 ? "less" : "more";
  byId("verdict").textContent = say(verdict, { percent: formatNumber(percent, 1) });
  byId("symbols").textContent = say("symbols", { count: formatNumber(symbols) });

  const cell = (value) => element("td", {}, element("data", { value }, formatNumber(value, COST_DECIMALS)));
  const row = (term) =>
    element("tr", { id: `term-${term}` }, element("th", { scope: "row" }, say(term)), cell(cost[term]), cell(baseline[term]));
  byId("terms").replaceChildren(...Object.keys(cost).map(row));
}
