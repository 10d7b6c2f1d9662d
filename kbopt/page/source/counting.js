// Text to counts, step for step as in kbopt/text/kernel.py. The browser's own Unicode tables play no part.

const TOKENS = new Map(TABLES.spelling.tokens);

/** The text as indices of counted characters, with one gap for each run of other characters and at both ends. */
function symbolStream(text) {
  const { GAP, ALEF, YEH, FIRST_MARK, UNSEEN, SPACING_MARK, MADDA, HAMZA_ABOVE, OTHER_ABOVE, HAMZA_BELOW, OTHER_BELOW } =
    TABLES.spelling.names;
  const [alef, yeh, alefWithMadda, yehWithHamza] = [..."ایآئ"].map((char) => TABLES.spelling.counted.indexOf(char));
  const stream = [GAP];
  const gapAlone = [GAP];
  const append = (index) => {
    if (index !== GAP || stream.at(-1) !== GAP) stream.push(index);
  };

  // The token that marks would join, and where it stands. As in NFC, only the first mark on each side can join it.
  let base = GAP, position = 0, markedAbove = false, markedBelow = false;
  for (const char of text) {
    for (const token of TOKENS.get(char.codePointAt(0)) ?? gapAlone) {
      if (token < FIRST_MARK) {
        append(token === ALEF ? alef : token === YEH ? yeh : token);
        base = token;
        position = stream.length - 1;
        markedAbove = markedBelow = false;
      } else if (token === SPACING_MARK) {
        append(GAP);
      } else if (token === UNSEEN) {
        base = GAP;
      } else if (token === HAMZA_BELOW || token === OTHER_BELOW) {
        if (token === HAMZA_BELOW && base === ALEF && !markedBelow) {
          // NFC joins the mark below first, whichever was typed first, and that letter counts as a plain alef.
          stream[position] = alef;
          base = GAP;
        }
        markedBelow = true;
      } else if (token === MADDA || token === HAMZA_ABOVE || token === OTHER_ABOVE) {
        if (token === MADDA && base === ALEF && !markedAbove) stream[position] = alefWithMadda;
        if (token === HAMZA_ABOVE && base === YEH && !markedAbove) stream[position] = yehWithHamza;
        markedAbove = true;
      }
    }
  }
  append(GAP);
  return stream;
}

/** Counts in the shape of the built-in ones. */
function countText(text) {
  const zeros = () => Array(TABLES.spelling.names.GAP + 1).fill(0);
  const counts = { singles: zeros(), pairs: zeros().map(zeros), skips: zeros().map(zeros) };
  const stream = symbolStream(text);
  for (let middle = 1; middle < stream.length - 1; middle++) {
    counts.singles[stream[middle]]++;
    counts.pairs[stream[middle]][stream[middle + 1]]++;
    counts.skips[stream[middle - 1]][stream[middle + 1]]++;
  }
  return counts;
}
