"""Text to counts, slowly: whole strings and the standard library's normalization."""

import unicodedata
from functools import cache

import numpy as np

from kbopt.text.alphabet import COUNTED, GAP, ZWNJ
from kbopt.text.counts import SHAPE, Counts

FOLDS = dict(zip("يىكأإٱؤۀةە", "ییکاااوههه", strict=True))


@cache
def letter_mapping():
    from hazm.constants import TRANSLATION_DST, TRANSLATION_SRC

    return dict(zip(TRANSLATION_SRC, TRANSLATION_DST, strict=True)) | FOLDS


def seen_as(character):

    if character == "\u0640" or (unicodedata.category(character) in ("Mn", "Cf") and character not in ZWNJ + "\u200b"):
        return ""
    folded = letter_mapping().get(character, character)
    return folded if folded in COUNTED else " "


def unshaped(character):
    if 0xFB50 <= ord(character) <= 0xFEFC and character not in "﷼ﷺﷻ":
        return unicodedata.normalize("NFKC", character).strip()
    return character


def symbols(text):
    # Unicode composes hamza only with the Arabic yeh.
    composed = unicodedata.normalize("NFC", "".join(map(unshaped, text)).replace("ی", "ي"))
    return " ".join("".join(map(seen_as, composed)).split())


def count(text):
    stream = [GAP, *map((COUNTED + " ").index, symbols(text)), GAP]
    every, held_out = np.zeros(SHAPE, np.int64), np.zeros(SHAPE, np.int64)
    held = False
    for middle in range(1, len(stream) - 1):
        if stream[middle] == GAP:
            held = 200 <= middle % 500 < 300
        trigram = tuple(stream[middle - 1 : middle + 2])
        every[trigram] += 1
        held_out[trigram] += held
    return Counts(every), Counts(held_out)
