"""What each code point means for the counts under one alphabet, as the tokens that the kernel reads."""

import sys
import unicodedata
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbopt.caching import cached_on_disk
from kbopt.text.alphabet import ZWNJ, Alphabet
from kbopt.text.composition import Composition
from kbopt.text.persian.letters import look_alikes
from kbopt.text.script import LOOK_ALIKES, STAND_INS, unshaped, vanishes
from kbopt.text.tokens import (
    END,
    FOREIGN,
    INDEX,
    INDEX_SHIFT,
    KIND_SHIFT,
    LINE_END,
    OWN,
    OWNER,
    SYMBOL,
    Kind,
    Tokens,
    token,
)


class Spelling(NamedTuple):
    tokens: Tokens
    """One for each code point."""
    sequences: Tokens
    """The tokens of the code points that stand for several, each sequence closed by `END`, with which this begins."""
    joined: Tokens
    """`joined[cluster, mark]` is the token of the letter that they make."""
    is_letter: NDArray[np.bool_]
    half_space: int
    gap: int


@cache
def spelling(alphabet: Alphabet) -> Spelling:
    runs, lengths, sequences, joined = (np.array(table, np.int32) for table in _tables(alphabet))
    tokens = np.repeat(runs, lengths)
    return Spelling(tokens, sequences, joined, alphabet.is_letter, alphabet.chars.find(ZWNJ), alphabet.gap)


@cached_on_disk("hazm")
def _tables(alphabet: Alphabet) -> list[list[Any]]:
    """The tokens of runs of code points, their lengths, the sequences and the joins. This walks through Unicode."""
    letters, others = [], [*"\r\n", *STAND_INS, *alphabet.chars]
    # The planes between these hold nothing, and those above them are for private use.
    for char in map(chr, (*range(0x40000), *range(0xE0000, 0xF0000))):
        if char.isalpha():
            letters.append(char)
        elif unicodedata.decomposition(char) or unicodedata.category(char) in ("Mn", "Mc", "Cf"):
            others.append(char)

    folds = look_alikes() if alphabet.is_persian else LOOK_ALIKES
    # Nearly all of the 130,000 letters are merely foreign.
    notable = sorted({*filter(unicodedata.decomposition, letters), *filter(vanishes, letters), *folds})
    speller = _Speller(alphabet, folds, Composition(alphabet.letters, sorted({*notable, *_roots(alphabet)})))

    tokens = np.full(sys.maxunicode + 1, alphabet.gap, np.int32)
    tokens[list(map(ord, letters))] = token(alphabet.gap, FOREIGN)
    sequences = [END]
    for char in (*notable, *_roots(alphabet), *others):
        spelt = speller.tokens(char)
        if len(spelt) == 1:
            tokens[ord(char)] = spelt[0]
        else:
            owner = next(filter(None, (each & OWNER for each in spelt)), 0)
            tokens[ord(char)] = token(alphabet.gap, owner, Kind.SEQUENCE, len(sequences))
            sequences += [*spelt, END]
    starts = np.flatnonzero(np.diff(tokens, prepend=END))
    return [tokens[starts].tolist(), np.diff(starts, append=len(tokens)).tolist(), sequences, speller.joined()]


def counted_as(char: str, alphabet: Alphabet) -> str:
    """What one character is counted as by itself, with a space for a gap: nothing at all if it vanishes."""
    table = spelling(alphabet)
    spelt = [int(table.tokens[ord(char)])]
    if spelt[0] >> KIND_SHIFT == Kind.SEQUENCE:
        rest = table.sequences[spelt[0] >> INDEX_SHIFT & INDEX :].tolist()
        spelt = rest[: rest.index(END)]
    unseen = (Kind.UNSEEN, Kind.COMBINING, Kind.UNSEEN_STAND_IN)
    return "".join((alphabet.chars + " ")[each & SYMBOL] for each in spelt if each >> KIND_SHIFT not in unseen)


def _roots(alphabet: Alphabet) -> set[str]:
    """The alphabet's letters, and each without its marks."""
    return {*alphabet.letters, *(unicodedata.normalize("NFD", letter)[0] for letter in alphabet.letters)}


class _Speller:
    def __init__(self, alphabet: Alphabet, folds: dict[str, str], composition: Composition) -> None:
        self._alphabet, self._folds, self._composition = alphabet, folds, composition

    def tokens(self, char: str) -> list[int]:
        if char in self._alphabet.chars:
            return [self._token(char)]
        parts = (part if part.isalpha() else unicodedata.normalize("NFD", part) for part in unshaped(char))
        return [self._token(part) for part in "".join(parts)]

    def joined(self) -> list[list[int]]:
        tokens = [self._letter(cluster.letter, number) for number, cluster in enumerate(self._composition.clusters)]
        return [[tokens[cluster] for cluster in row] for row in self._composition.joined]

    def _token(self, char: str) -> int:
        chars, gap = self._alphabet.chars, self._alphabet.gap
        if char in STAND_INS and ZWNJ in chars:
            kind = Kind.UNSEEN_STAND_IN if vanishes(char) else Kind.SPACING_STAND_IN
            return token(gap, kind=kind, index=STAND_INS.index(char))
        if char in chars and unicodedata.category(char)[0] == "M":
            return token(chars.index(char), OWN)
        if unicodedata.combining(char):
            if vanishes(char):
                return token(gap, kind=Kind.COMBINING, index=self._composition.mark_of(char))
            return token(gap, kind=Kind.SPACING_COMBINING)
        if vanishes(char):
            return token(gap, kind=Kind.UNSEEN)
        if char.isalpha():
            return self._letter(char, self._composition.cluster_of(char))
        if char in chars:
            return token(chars.index(char), kind=Kind.ASCII_MARK if char.isascii() else Kind.PLAIN)
        return token(gap, LINE_END if char in "\r\n" else 0)

    def _letter(self, letter: str, cluster: int) -> int:
        """A letter that the alphabet lacks sheds its marks one by one, and then counts as its look-alike."""
        chars = self._alphabet.chars
        while letter not in chars and (parts := unicodedata.decomposition(letter).split()) and parts[0][0] != "<":
            letter = chr(int(parts[0], 16))
        if letter not in chars:
            letter = self._folds.get(letter, letter)
        return token(chars.index(letter), OWN, index=cluster) if letter in chars else token(len(chars), FOREIGN)
