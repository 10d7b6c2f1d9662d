// Short lines of words, from the home row outward.

const ROWS_OUTWARD = ["home", "top", "bottom"];
const STAGES = [...ROWS_OUTWARD, "rest"];
const LINE_WORDS = 7;
const FEWEST_WORDS = 3;

/** The number of the stage that teaches a character: Infinity if the layout lacks it. */
function stageOf(char, chars, model) {
  const stroke = strokeOf(char, chars, model);
  if (!stroke) return Infinity;
  const row = stroke.level === "plain" ? ROWS_OUTWARD.indexOf(model.keyboard[stroke.key].row) : -1;
  return row < 0 ? STAGES.length - 1 : row;
}

/** The words that need this stage and no later one. A row that spells too few adds its letters one by one. */
function stageWords(stage, chars, model) {
  const stages = new Map([...new Set(TABLES.words.join(""))].map((char) => [char, stageOf(char, chars, model)]));
  const belongs = (word) => STAGES[Math.max(...[...word].map((char) => stages.get(char)))] === stage;
  const words = TABLES.words.filter(belongs);
  return words.length >= FEWEST_WORDS ? words : [...words, ...[...stages.keys()].filter(belongs)];
}

/** Random words, each chosen to bring letters that the line does not have yet. */
function drawLine(words) {
  const line = [];
  const left = new Set(words);
  while (left.size && line.length < LINE_WORDS) {
    const seen = line.join("");
    const fresh = [...left].filter((word) => [...word].some((char) => !seen.includes(char)));
    const choices = fresh.length ? fresh : [...left];
    line.push(choices[Math.floor(Math.random() * choices.length)]);
    left.delete(line.at(-1));
  }
  return line.join(" ");
}
