// Sums of counts times the model's amounts.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The key, level and effort with which a typist types the character, if the layout has it. */
const strokeOf = (char, chars, model) => model.strokes.find(({ key, level }) => chars[key][level] === char);

/** The counted characters that occur and that the model sees, each with its symbol and how that is typed. */
function presses(chars, counts, model) {
  return model.seenAs.flatMap((symbol, index) => {
    const count = counts.singles[index];
    return symbol && count ? [{ index, symbol, count, stroke: strokeOf(symbol, chars, model) }] : [];
  });
}

/** Each term per symbol, and their `total`. There must be a press, and each must have a stroke. */
function score(pressed, counts, model) {
  const symbols = sum(pressed.map((press) => press.count));
  const cost = {};
  for (const { name, weight, span, amounts, rowOf } of model.terms) {
    // Down the counts by character and the amounts by key, one press at a time. Counts that are left out are zero.
    const incurred = (counted = 0, charged) =>
      typeof counted === "number"
        ? counted && counted * charged
        : pressed.reduce((total, { index, stroke }) => total + incurred(counted[index], charged[rowOf[stroke.key]]), 0);
    const total = span === "singles" ? sum(pressed.map(({ count, stroke }) => count * stroke.effort)) : incurred(counts[span], amounts);
    cost[name] = (weight * total) / symbols;
  }
  return { ...cost, total: sum(Object.values(cost)) };
}

/** The rule of `model_for` in kbopt/cost/score.py: the standard, and a layout that needs keys which the board lacks. */
function needsBaseline(chars, model) {
  const isCutOff = (symbol) => !strokeOf(symbol, chars, model) && chars.some((levels) => Object.values(levels).includes(symbol));
  return sameChars(chars, LOOKUPS.standard.chars) || model.symbols.some(isCutOff);
}

/** The layout beside the standard, or the `problem` for which kbopt would refuse to compare them. */
function assess(chars, counts, model) {
  const onBaseline = { ...model, ...model.baseline };
  const used = needsBaseline(chars, model) ? onBaseline : model;
  const pressed = presses(chars, counts, used);
  const missing = [...new Set(pressed.filter((press) => !press.stroke).map((press) => press.symbol))];
  const hasLetters = counts.singles.some((count, index) => count && LOOKUPS.spelling.isLetter[index]);
  if (!hasLetters || !pressed.length) return { problem: "noSymbols" };
  if (missing.length) return { problem: "cannotType", missing };
  const cost = score(pressed, counts, used);
  const baseline = score(presses(LOOKUPS.standard.chars, counts, onBaseline), counts, onBaseline);
  if (baseline.total <= 0 || cost.total <= 0) return { problem: "noRatio" };
  const symbols = sum(pressed.map((press) => press.count));
  return { cost, baseline, ratio: cost.total / baseline.total, symbols, keyboard: used.keyboard };
}

/** How often each key is pressed. */
function keyLoads(chars, counts, model) {
  const loads = KEYS.map(() => 0);
  for (const { stroke, count } of presses(chars, counts, model)) if (stroke) loads[stroke.key] += count;
  return loads;
}
