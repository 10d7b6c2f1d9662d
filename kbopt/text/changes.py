"""What counting did to the characters of raw text: which it folded, which it passed over, which it left uncounted."""

from collections import Counter
from typing import NamedTuple

from kbopt.text.alphabet import COUNTED

# Ordinary Persian has a half-space to some tens of letters. Far fewer of these are strays or real hyphenation.
_LETTERS_PER_STAND_IN = 1_000


class Changes(NamedTuple):
    folded: Counter[tuple[str, str]]
    """A character as it was typed, and what it was counted as."""
    ignored: Counter[str]
    """Marks and invisible characters, which do not end a word. A madda or a hamza joins its letter first."""
    uncounted: Counter[str]
    """The kinds of character that end a word, white space apart."""


def changes(characters: Counter[str]) -> Changes:
    found = Changes(Counter(), Counter(), Counter())
    if not characters:
        return found  # Ready counts need neither numba nor hazm.
    from kbopt.text.spelling import counted_as

    for character, number in characters.items():
        if character in COUNTED or character.isspace():
            continue
        counted = counted_as(character)
        if not counted:
            found.ignored[character] = number
        elif counted.strip():
            found.folded[character, counted] = number
        else:
            found.uncounted[
                "other letters" if character.isalpha() else "digits" if character.isdigit() else "signs"
            ] += number
    return found


def other_letters(characters: Counter[str]) -> int:
    """The number of letters from other scripts."""
    return sum(n for c, n in characters.items() if c.isalpha() and not ("\u0600" <= c <= "\u08ff" or c >= "\ufb50"))


def half_space_stand_ins(characters: Counter[str]) -> int:
    """The number of soft hyphens, and of the ¬ that they become when copied out of Word, or 0 if they are few."""
    number = characters["\u00ad"] + characters["¬"]
    letters = sum(n for c, n in characters.items() if c.isalpha())
    return number if number > max(1, letters / _LETTERS_PER_STAND_IN) else 0
