"""Words to practise on, for a language in which the page has none: chains of the text's own trigrams."""

import random

from kbopt.keyboard.layout import Layout, Level
from kbopt.text.counts import Counts

_COMMON_WORDS, _WORDS_A_CHARACTER, _NUMBERS = 800, 20, 30
_LENGTHS = range(2, 10)


def made_up_words(counts: Counts, layout: Layout) -> list[str]:
    """Some around every character that occurs, more around the common ones, and numbers in the layout's digits."""
    generator, chars, gap = random.Random(0), counts.alphabet.chars, counts.alphabet.gap

    def draw(weights: list[int]) -> int:
        return generator.choices(range(len(weights)), weights)[0]

    def word_around(middle: int) -> str:
        chain = [middle, draw(counts.pairs[middle].tolist())]
        while chain[0] != gap and len(chain) <= _LENGTHS.stop:
            chain.insert(0, draw(counts.trigrams[:, chain[0], chain[1]].tolist()))
        while chain[-1] != gap and len(chain) <= _LENGTHS.stop + 1:
            chain.append(draw(counts.trigrams[chain[-2], chain[-1]].tolist()))
        return "".join(chars[index] for index in chain if index != gap)

    singles = counts.singles[:gap].tolist()
    middles = [index for index in range(gap) if singles[index]] * _WORDS_A_CHARACTER
    words = {word_around(middle) for middle in middles + [draw(singles) for _ in range(_COMMON_WORDS)]}
    if digits := [char for place, char in layout.chars.items() if char.isdecimal() and place.level is Level.PLAIN]:
        words |= {"".join(generator.choices(digits, k=3)) for _ in range(_NUMBERS)}
    return sorted(word for word in words if len(word) in _LENGTHS)
