"""What counting did to the characters of raw text: which it folded, which it passed over, which it left uncounted."""

import unicodedata
from collections import Counter
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

from kbopt.text.alphabet import ZWNJ, Alphabet
from kbopt.text.persian.letters import ORDINARY_VARIANTS
from kbopt.text.script import LOOK_ALIKES, unshaped, vanishes


class Changes(NamedTuple):
    folded: Counter[tuple[str, str]]
    """A character as it was typed, and what it was counted as."""
    ignored: Counter[str]
    """Marks and invisible characters, which do not end a word. A madda or a hamza joins its letter first."""
    uncounted: Counter[str]
    """The kinds of character that end a word, white space apart."""


def changes(characters: Counter[str], stand_ins: Counter[str], alphabet: Alphabet) -> Changes:
    found = Changes(Counter({(char, ZWNJ): number for char, number in stand_ins.items()}), Counter(), Counter())
    if not characters:
        return found  # Ready counts need no spelling table.
    from kbopt.text.spelling import counted_as

    for char, number in (characters - stand_ins).items():
        if char in alphabet.chars or char.isspace():
            continue
        counted = counted_as(char, alphabet)
        if not counted:
            found.ignored[char] = number
        elif counted.strip():
            found.folded[char, counted] = number
        else:
            found.uncounted["other letters" if char.isalpha() else "digits" if char.isdigit() else "signs"] += number
    return found


def untyped_letters(characters: Counter[str], alphabet: Alphabet) -> tuple[Counter[str], Counter[str]]:
    """The letters that the alphabet lacks, before any folding: those of its own script, and those of others."""
    kindred, foreign = Counter[str](), Counter[str]()
    typed, scripts = _typed(alphabet)
    for char in filter(str.isalpha, filterfalse(typed.__contains__, characters)):
        for letter in unshaped(char):
            if letter.isalpha() and letter not in typed and not vanishes(letter):
                (kindred if _script(letter) in scripts else foreign)[letter] += characters[char]
    return kindred, foreign


@cache
def _typed(alphabet: Alphabet) -> tuple[frozenset[str], frozenset[str]]:
    """The characters that are no sign of another language, and the scripts of the alphabet's letters."""
    variants = [variant for variant, letter in LOOK_ALIKES.items() if letter in alphabet.chars]
    typed = frozenset([*alphabet.chars, *variants, *(ORDINARY_VARIANTS if alphabet.is_persian else "")])
    return typed, frozenset(map(_script, alphabet.letters))


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
