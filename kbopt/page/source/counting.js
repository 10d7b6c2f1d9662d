// Text to counts, step for step as in kbopt/text/kernel.py. The browser's own Unicode tables play no part.

const TOKENS = new Int32Array(0x110000);
LOOKUPS.spelling.starts.forEach((start, run, starts) => TOKENS.fill(LOOKUPS.spelling.tokens[run], start, starts[run + 1]));

/** The tokens of the text, and of a line's end after it. */
function tokensOf(text) {
  const { sequences, names } = LOOKUPS.spelling;
  const tokens = [];
  for (const char of `${text}\n`) {
    const token = TOKENS[char.codePointAt(0)];
    if (token >> names.KIND_SHIFT !== names.SEQUENCE) {
      tokens.push(token);
    } else {
      const start = (token >> names.INDEX_SHIFT) & names.INDEX;
      tokens.push(...sequences.slice(start, sequences.indexOf(names.END, start)));
    }
  }
  return tokens;
}

/** The text as indices of counted characters, with one gap for each run of other characters and at both ends. */
function symbolStream(text) {
  const { joined, isLetter, halfSpace, names } = LOOKUPS.spelling;
  const { GAP, SYMBOL, OWNER, INDEX, INDEX_SHIFT, KIND_SHIFT, OWN, FOREIGN, LINE_END } = names;
  const { PLAIN, ASCII_MARK, COMBINING, SPACING_COMBINING, UNSEEN, UNSEEN_STAND_IN, SPACING_STAND_IN } = names;
  const tokens = tokensOf(text);
  const stream = [GAP];
  const append = (symbol) => {
    if (symbol !== GAP || stream.at(-1) !== GAP) stream.push(symbol);
  };
  const nextOwner = (place) => {
    while (!(tokens[place] & OWNER)) place++;
    return (tokens[place] & OWNER) === OWN ? OWN : FOREIGN;
  };

  // Who owns an ASCII mark here, what a combining mark would join, and the kind of the stand-ins after a letter.
  let owner = LINE_END, cluster = 0, standIn = 0;
  tokens.forEach((token, place) => {
    const kind = token >> KIND_SHIFT, index = (token >> INDEX_SHIFT) & INDEX, symbol = token & SYMBOL;
    if (kind === COMBINING) {
      if (!cluster) return;
      stream[stream.length - (stream.at(-1) === GAP ? 2 : 1)] = joined[cluster][index] & SYMBOL;
      cluster = joined[cluster][index] >> INDEX_SHIFT;
    } else if (kind >= UNSEEN_STAND_IN && isLetter[stream.at(-1)]) {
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

/** Counts in the shape of the built-in ones. */
function countText(text) {
  const zeros = () => Array(LOOKUPS.spelling.names.GAP + 1).fill(0);
  const counts = { singles: zeros(), pairs: zeros().map(zeros), skips: zeros().map(zeros), triples: {} };
  const stream = symbolStream(text);
  for (let middle = 1; middle < stream.length - 1; middle++) {
    const a = stream[middle - 1], b = stream[middle], c = stream[middle + 1];
    counts.singles[b]++;
    counts.pairs[b][c]++;
    counts.skips[a][c]++;
    const thirds = ((counts.triples[a] ??= {})[b] ??= {});
    thirds[c] = (thirds[c] ?? 0) + 1;
  }
  return counts;
}
