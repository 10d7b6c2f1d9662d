// Text to counts, step for step as in kbopt/text/kernel.py. The browser's own Unicode tables play no part.

/** @import { Counts, Spelling } from "./types.js" */

/**
 * Code points come in runs that share a token.
 * @type {(char: string, spelling: Spelling) => number}
 */
function tokenOf(char, { starts, tokens }) {
  const point = char.codePointAt(0) ?? 0;
  return tokens[starts.findLastIndex((start) => start <= point)];
}

/**
 * The tokens of the text, and of a line's end after it.
 * @type {(text: string, spelling: Spelling) => number[]}
 */
function tokensOf(text, spelling) {
  const { sequences, names } = spelling;
  const known = new Map([...new Set(`${text}\n`)].map((char) => [char, tokenOf(char, spelling)]));
  const tokens = [];
  for (const char of `${text}\n`) {
    const token = known.get(char) ?? 0;
    if (token >> names.KIND_SHIFT !== names.SEQUENCE) {
      tokens.push(token);
    } else {
      const start = (token >> names.INDEX_SHIFT) & names.INDEX;
      tokens.push(...sequences.slice(start, sequences.indexOf(names.END, start)));
    }
  }
  return tokens;
}

/**
 * The text as indices of counted characters, with one gap for each run of other characters and at both ends.
 * @type {(text: string, spelling: Spelling) => number[]}
 */
export function symbolStream(text, spelling) {
  const { joined, isLetter, halfSpace, names } = spelling;
  const { GAP, SYMBOL, OWNER, INDEX, INDEX_SHIFT, KIND_SHIFT, OWN, FOREIGN, LINE_END } = names;
  const { PLAIN, ASCII_MARK, COMBINING, SPACING_COMBINING, UNSEEN, UNSEEN_STAND_IN, SPACING_STAND_IN } = names;
  const tokens = tokensOf(text, spelling);
  const stream = [GAP];
  const last = () => stream[stream.length - 1];
  /** @param {number} symbol */
  const append = (symbol) => {
    if (symbol !== GAP || last() !== GAP) stream.push(symbol);
  };
  /** @param {number} from */
  const nextOwner = (from) => {
    let place = from;
    while (!(tokens[place] & OWNER)) place++;
    return (tokens[place] & OWNER) === OWN ? OWN : FOREIGN;
  };

  // Who owns an ASCII mark here, what a combining mark would join, and the kind of the stand-ins after a letter.
  let owner = LINE_END;
  let cluster = 0;
  let standIn = 0;
  tokens.forEach((token, place) => {
    const kind = token >> KIND_SHIFT;
    const index = (token >> INDEX_SHIFT) & INDEX;
    const symbol = token & SYMBOL;
    if (kind === COMBINING) {
      if (!cluster) return;
      stream[stream.length - (last() === GAP ? 2 : 1)] = joined[cluster][index] & SYMBOL;
      cluster = joined[cluster][index] >> INDEX_SHIFT;
    } else if (kind >= UNSEEN_STAND_IN && isLetter[last()]) {
      standIn = Math.max(standIn, kind);
      cluster = 0;
    } else if (kind === UNSEEN || kind === UNSEEN_STAND_IN) {
      cluster = 0;
    } else {
      if (standIn && isLetter[symbol]) append(halfSpace);
      else if (standIn === SPACING_STAND_IN) append(GAP);
      standIn = 0;
      owner = token & OWNER || owner;
      if (kind === ASCII_MARK && owner === LINE_END) owner = nextOwner(place);
      append(kind === ASCII_MARK && owner !== OWN ? GAP : symbol);
      if (kind !== SPACING_COMBINING) cluster = kind === PLAIN ? index : 0;
    }
  });
  return stream;
}

/**
 * Counts in the shape of the built-in ones.
 * @type {(text: string, spelling: Spelling) => Counts}
 */
export function countText(text, spelling) {
  const zeros = () => Array(spelling.names.GAP + 1).fill(0);
  /** @type {Counts["triples"]} */
  const triples = {};
  const counts = {
    singles: zeros(),
    pairs: zeros().map(zeros),
    leading: zeros().map(zeros),
    skips: zeros().map(zeros),
    triples,
  };
  const stream = symbolStream(text, spelling);
  for (let middle = 1; middle < stream.length - 1; middle++) {
    const [a, b, c] = stream.slice(middle - 1, middle + 2);
    counts.singles[b]++;
    counts.pairs[b][c]++;
    counts.leading[a][b]++;
    counts.skips[a][c]++;
    triples[a] ??= {};
    triples[a][b] ??= {};
    triples[a][b][c] = (triples[a][b][c] ?? 0) + 1;
  }
  return counts;
}
