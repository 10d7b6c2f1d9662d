"""The characters that are counted, and the language whose spelling applies to them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kbopt.errors import InputError

ZWNJ = "\u200c"
TATWEEL = "\u0640"
MAX_CHARACTERS = 160
"""A table of trigrams grows as the cube of this, and has 33 MB here."""


@dataclass(frozen=True)
class Alphabet:
    chars: str
    """A character's index in the counts is its position here."""
    language: str
    """A primary subtag of BCP 47."""

    def __post_init__(self) -> None:
        if len(self.chars) > MAX_CHARACTERS:
            raise ValueError(f"an alphabet has at most {MAX_CHARACTERS} characters")
        if len(set(self.chars)) < len(self.chars) or not self.letters or not all(map(_is_countable, self.chars)):
            raise ValueError("an alphabet has letters, and perhaps marks, punctuation and the half-space, each once")

    @property
    def gap(self) -> int:
        """The index that stands for any run of other characters, and for both ends of a file."""
        return len(self.chars)

    @property
    def shape(self) -> tuple[int, int, int]:
        """That of a table of trigrams."""
        return self.gap + 1, self.gap + 1, self.gap + 1

    @cached_property
    def letters(self) -> str:
        return "".join(filter(str.isalpha, self.chars))

    @cached_property
    def is_letter(self) -> NDArray[np.bool_]:
        """For each character and the gap."""
        return np.array([char.isalpha() for char in self.chars + " "])

    @cached_property
    def letter_indices(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.is_letter)

    @cached_property
    def is_persian(self) -> bool:
        return self == PERSIAN

    @property
    def its_text(self) -> str:
        """For messages, as in "holds no ..."."""
        return "Persian text" if self.is_persian else "text in the standard's letters"


def alphabet_for(typed: Iterable[str], language: str, *, marks: bool = False) -> Alphabet:
    """The alphabet of a standard layout, from what it types on its plain, Shift and AltGr levels, and its BCP 47 tag.

    The order is Unicode's, so that two layouts with the same characters share their counts. Combining `marks` are
    left out unless the script writes its vowels with them.
    """
    language = language.partition("-")[0].lower()
    if language == PERSIAN.language:
        return PERSIAN
    singles = {text if len(text) == 1 else unicodedata.normalize("NFC", text) for text in typed}
    wanted = (text for text in singles if _is_countable(text) and (marks or unicodedata.category(text)[0] != "M"))
    chars = sorted(wanted, key=lambda char: (not char.isalpha(), char))
    if not any(map(str.isalpha, chars)):
        raise InputError("`standard`: this layout types no letter; give the one that the language is typed with.")
    if len(chars) > MAX_CHARACTERS:
        raise InputError(
            f"`standard`: this layout types {len(chars)} letters and punctuation marks, and at most {MAX_CHARACTERS} "
            "are counted; give a layout with fewer."
        )
    return Alphabet("".join(chars), language)


def _is_countable(text: str) -> bool:
    if len(text) != 1 or text == TATWEEL:
        return False
    if text.isalpha():
        is_shaped = "\ufb00" <= text <= "\ufefc"  # A ligature, or one form of a letter.
        return not is_shaped
    return text == ZWNJ or unicodedata.category(text)[0] in "PM"


PERSIAN = Alphabet("ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیء" + "آئ.،" + ZWNJ + "؟!:؛«»()-", "fa")
