// What each lesson teaches, and the lines that are drawn for it.

const ROWS_OUTWARD = ["home", "top", "bottom"];
const LINE_LENGTH = 36;
const FEWEST_SENTENCES = 10;

const isBalanced = (word) => word.split(/[\p{Ps}\p{Pi}]/u).length === word.split(/[\p{Pe}\p{Pf}]/u).length;
const WORDS = [...new Set([...LOOKUPS.words, ...LOOKUPS.sentences.flatMap((sentence) => sentence.split(" "))])].filter(isBalanced);
const TAUGHT = [...new Set([...WORDS, ...LOOKUPS.sentences].join(" "))];

/** How each character of the lines is typed on a layout. A key that the browser does not report types nothing here. */
function strokesOn(chars) {
  const strokes = TAUGHT.map((char) => [char, strokeOf(char, chars, LOOKUPS.models[0])]);
  return new Map(strokes.filter(([, stroke]) => stroke && KEYS[stroke.key].code));
}

/**
 * A lesson's lines keep to the characters of its `strokes`. The `fresh` ones must be learnt before the next lesson,
 * while those that have only `moved` get some extra practice.
 */
function makeLesson(id, chars, strokes, fresh = [], moved = []) {
  const isTypable = (text) => [...text].every((char) => char === " " || strokes.has(char));
  const sentences = LOOKUPS.sentences.filter(isTypable);
  if (!strokes.has(" ")) strokes.set(" ", { key: SPACE, level: "plain" });
  const words = WORDS.filter(isTypable);
  return { id, chars, strokes, fresh, moved, words, sentences: sentences.length < FEWEST_SENTENCES ? [] : sentences };
}

const isEssential = (char) => LOOKUPS.models[0].symbols.includes(char) || char in LOOKUPS.models[0].folds;

/** The first timing, then one lesson for each stage of a plan. */
function stageLessons(layouts) {
  const strokes = layouts.map(({ chars }) => strokesOn(chars));
  return layouts.map(({ chars }, number) => {
    if (!number) return makeLesson(TIMING, chars, strokes[0]);
    const [before, now] = strokes.slice(number - 1);
    const moved = [...now.keys()].filter((char) => now.get(char) !== before.get(char));
    // A place where a character only waits is not worth learning well.
    const lasting = moved.filter((char) => now.get(char) === strokes.at(-1).get(char));
    const plain = lasting.filter((char) => now.get(char).level === "plain");
    const waiting = moved.filter((char) => !lasting.includes(char) && now.get(char).level === "plain");
    return { ...makeLesson(`stage-${number}`, chars, now, plain.length ? plain : lasting, moved), waiting };
  });
}

/** The first timing on the `known` layout, then the new one from its home row outward. */
function rowLessons(known, chars) {
  const strokes = [...strokesOn(chars)], ids = [...ROWS_OUTWARD, "rest"];
  const turn = ({ key, level }) => ids.indexOf(level === "plain" && ROWS_OUTWARD.includes(KEYS[key].row) ? KEYS[key].row : "rest");
  const lessons = ids.map((id, number) => {
    const added = strokes.filter(([, stroke]) => turn(stroke) === number).map(([char]) => char);
    return makeLesson(id, chars, new Map(strokes.filter(([, stroke]) => turn(stroke) <= number)), added.filter(isEssential), added);
  });
  return [makeLesson(TIMING, known, strokesOn(known)), ...lessons];
}

/** How much practice each character wants: most if it is new and not yet learnt, and some if it is slow or missed. */
function needs(lesson, progress) {
  const need = (char) => {
    const { presses, pace, accuracy, learnt } = progress.of(char, lesson);
    const slow = pace ? Math.min(1, Math.max(0, 1 / pace - 0.75)) : 0, missed = Math.min(1, 5 * (1 - accuracy));
    const novelty = lesson.fresh.includes(char) ? 3 - 2.5 * learnt : lesson.moved.includes(char) ? 0.6 * (1 - learnt) : 0;
    return 0.05 + novelty + (slow + missed) * Math.min(1, presses / 5);
  };
  return new Map([...lesson.strokes.keys()].filter((char) => char !== " ").map((char) => [char, need(char)]));
}

function pick(items, weightOf = () => 1) {
  const weights = items.map(weightOf);
  let left = Math.random() * sum(weights);
  return items.find((_, index) => (left -= weights[index]) <= 0) ?? items.at(-1);
}

/** Lines of words, which are dense in the keys that need practice, take turns with whole sentences. */
function drawLine(lesson, progress, recent) {
  const unseen = lesson.sentences.filter((sentence) => !recent.includes(sentence));
  const sentences = unseen.length ? unseen : lesson.sentences;
  if (lesson.id === TIMING) {
    // Rare marks would slow anyone down.
    const ordinary = (texts) => texts.filter((text) => /^[\p{L} \u200c.،؟]+$/u.test(text));
    return pick(ordinary(sentences)) ?? fillLine(() => pick(ordinary(lesson.words)));
  }

  const need = needs(lesson, progress);
  const focus = () => pick([...need.keys()], (char) => need.get(char) ** 2);
  const density = (text) => sum([...text].map((char) => need.get(char) ?? 0)) / text.length;
  const having = (texts, char) => texts.filter((text) => text.includes(char));
  if (sentences.length && recent.length % 2) {
    const fitting = having(sentences, focus());
    return pick(fitting.length ? fitting : sentences, (sentence) => density(sentence) ** 3);
  }
  const digits = [...need.keys()].filter((char) => /\p{Nd}/u.test(char));
  return fillLine((line) => {
    const char = focus();
    if (!char) return undefined;
    // So that the other needy keys get their turn in this line.
    need.set(char, 0.7 * need.get(char));
    if (digits.includes(char)) return char + pick(digits) + pick(digits);
    // A letter's words come without the marks that they had in a sentence. A character in no word stands alone.
    const words = having(lesson.words, char).filter((word) => !/\p{L}/u.test(char) || !/[\p{P}\p{N}]/u.test(word));
    return pick(words, (word) => density(word) * (line.includes(word) ? 0.01 : 1)) ?? char;
  });
}

function fillLine(nextWord) {
  const line = [];
  for (let word; line.join(" ").length < LINE_LENGTH && (word = nextWord(line)); ) line.push(word);
  return line.join(" ");
}
