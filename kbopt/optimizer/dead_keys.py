"""Refusing a run whose result could not type the text's language."""

import math
import unicodedata

from kbopt.cost.evaluator import RARE
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout
from kbopt.text.corpus import Corpus

_ACCENTS = range(0x300, 0x370)
_LETTERS_SHOWN = 10


def check_dead_keys(layout: Layout, corpus: Corpus) -> None:
    """A result has no dead keys, so it lacks the letters that they make."""
    if not layout.dead_keys:
        return
    typed = set(layout.chars.values())

    def needs_one(char: str) -> bool:
        parts = unicodedata.normalize("NFD", char)
        if len(parts) == 1:  # An accent that is saved apart may belong to a letter that has a key.
            return ord(char) in _ACCENTS and char not in unicodedata.normalize("NFD", "".join(typed))
        return char not in typed and ord(parts[-1]) in _ACCENTS and parts[0] in typed

    needed = {char: times for char, times in corpus.characters.most_common() if needs_one(char)}
    # Beyond chance, so that a foreign name or two in a short text are no reason.
    if (times := sum(needed.values())) - 2 * math.sqrt(times) > RARE * corpus.counts.letter_total:
        letters = " ".join("◌" * (ord(char) in _ACCENTS) + char for char in list(needed)[:_LETTERS_SHOWN])
        raise InputError(
            f"{layout.name}: the text needs {letters}, which this layout types with dead keys, and a result has none; "
            "give a layout that has these letters on keys of their own."
        )
