"""Text to counts, slowly: whole strings, regular expressions and the standard library's normalization."""

import itertools
import re
import unicodedata
from collections import Counter
from functools import cache

import numpy as np

from kbopt.text.alphabet import PERSIAN, ZWNJ
from kbopt.text.counts import Counts

FOLDS = dict(zip("يىكأإٱؤۀةە", "ییکاااوههه", strict=True))
STAND_INS = "\u200e\u200f\u00ad\u200b\u202f¬"


@cache
def letter_mapping():
    from hazm.constants import TRANSLATION_DST, TRANSLATION_SRC

    return {old: new for old, new in zip(TRANSLATION_SRC, TRANSLATION_DST, strict=True) if old.isalpha()} | FOLDS


@cache
def folded(character, alphabet):
    if alphabet == PERSIAN:
        return letter_mapping().get(character, character)
    if not character.isalpha():
        return character
    spelt = unicodedata.normalize("NFD", character)
    barer = [unicodedata.normalize("NFC", spelt[:length]) for length in range(len(spelt), 0, -1)]
    look_alike = spelt[0].translate(str.maketrans("يیكک", "یيکك"))
    return next(
        (letter for letter in (*barer, look_alike) if letter in alphabet.letters and len(letter) == 1), character
    )


def vanishes(character):
    return character == "\u0640" or (
        unicodedata.category(character) in ("Mn", "Cf") and character not in ZWNJ + "\u200b"
    )


def unshaped(character):
    if 0xFB50 <= ord(character) <= 0xFEFC and character not in "﷼ﷺﷻ":
        return unicodedata.normalize("NFKC", character).strip()
    return character


def counted(line, alphabet):
    owner = next(filter(str.isalpha, line), "nobody")
    for character in line:
        owner = character if character.isalpha() else owner
        yield character if character in alphabet.chars and (owner in alphabet.chars or not character.isascii()) else " "


def symbols(text, alphabet=PERSIAN):
    # Unicode composes a hamza only with the dotted yeh.
    text = "".join(map(unshaped, text))
    for yeh in reversed(list(re.finditer("ی(?=[^\\w\\s])", text))):
        marks = "".join(itertools.takewhile(unicodedata.combining, text[yeh.end() : yeh.end() + 50]))
        if unicodedata.normalize("NFC", "ي" + marks)[0] == "ئ":
            text = f"{text[: yeh.start()]}ي{text[yeh.end() :]}"
    text = "".join(folded(c, alphabet) for c in unicodedata.normalize("NFC", text) if c in STAND_INS or not vanishes(c))
    if ZWNJ in alphabet.chars:
        text = re.sub(f"(?<=[{alphabet.letters}])[{STAND_INS}]+(?=[{alphabet.letters}])", ZWNJ, text)
    lines = re.split("[\r\n]", "".join(c for c in text if not vanishes(c)))
    return " ".join(" ".join("".join(counted(line, alphabet)) for line in lines).split())


def runs():
    """For each position, its part and the length of its run."""
    for period in itertools.count():
        length = 400 * (period + 1)
        for part in (0, 0, 1 + period % 5, 0, 0):
            yield from itertools.repeat((part, length), length)


def count(*files, alphabet=PERSIAN):
    """The counts of the files' texts, and their folds."""
    trigrams, positions = Counter(), runs()
    for text in files:
        stream = f" {symbols(text, alphabet)} "
        for offset in range(len(stream) - 2):
            wanted, length = next(positions)
            if offset == 0 or (stream[offset + 1] == " " and offset >= length):
                part = wanted
            trigrams[part, stream[offset : offset + 3]] += 1
    tables = np.zeros((6, *alphabet.shape), np.int64)
    for (part, trigram), number in trigrams.items():
        tables[part, *map((alphabet.chars + " ").index, trigram)] = number
    return Counts(tables.sum(axis=0), alphabet), tuple(Counts(fold, alphabet) for fold in tables[1:] if fold.any())
