"""Text to counts, in flat memory. Importing this module imports numba."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from kbopt.reading.typed import Repeated
from kbopt.text.alphabet import Alphabet
from kbopt.text.held_out import KEPT, run_at
from kbopt.text.kernel import LONGEST_SEQUENCE, UNSETTLED, add_code_points, append_symbols, next_owner
from kbopt.text.script import STAND_INS
from kbopt.text.spelling import spelling
from kbopt.text.tally import Tally
from kbopt.text.tokens import FOREIGN, LINE_END, OWN
from kbopt.text.total import Total

STEP = 2**16  # Characters at a time: few enough to stay in the processor's cache.
_OVERLAP = 2  # The symbols that one trigram shares with the next.

type _CodePoints = NDArray[np.uint32]


def count_pieces(pieces: Iterable[str], alphabet: Alphabet, position: int | None = 0, times: int = 1) -> Total:
    """Count one text, which comes after `position` symbols of other files. With None, none of it is held out."""
    # Marks that open a line wait for its first letter. When too many do, they are counted both ways: by a twin for
    # which that letter is the alphabet's, and by the stream for which it is not.
    stream, twin, waiting = _Stream(alphabet, position, times), None, np.empty(0, np.uint32)
    for code_points, is_last in _steps(pieces):
        if twin is not None:
            owner = next_owner(code_points, 0, spelling(alphabet).tokens)
            if owner == LINE_END:
                twin.extend(code_points)
            else:
                stream, twin = twin if owner == OWN else stream, None
        waiting = stream.extend(
            np.concatenate([waiting, code_points]) if len(waiting) else code_points, 0 if is_last else UNSETTLED
        )
        if len(waiting) > STEP:
            twin = deepcopy(stream)
            twin.owner, stream.owner = OWN, FOREIGN
            twin.extend(waiting)
            waiting = stream.extend(waiting)
    return stream.total()


def count_words(words: Iterable[Repeated], alphabet: Alphabet) -> Total:
    total = Total(Tally(alphabet))
    for text, times in words:
        total.add(count_pieces([text], alphabet, None, times))
    total.tally.tables()[:, :, alphabet.gap] = 0  # Words that are neighbours in a list were not so in the text.
    return total


class _Stream:
    """The symbols of one text."""

    def __init__(self, alphabet: Alphabet, position: int | None, times: int) -> None:
        self._alphabet, self._position, self._times = alphabet, position, times
        self.owner, self._cluster, self._stand_in = LINE_END, 0, 0
        self._tail = bytes([alphabet.gap])
        self._counted, self._part = 0, KEPT
        self._seen, self._stand_ins = np.zeros(0, np.int64), np.zeros(len(STAND_INS), np.int64)
        self._tally = Tally(alphabet)

    def extend(self, code_points: _CodePoints, unsettled: int = UNSETTLED) -> _CodePoints:
        """Return the code points that must wait, since nothing in them says who owns the marks that open a line."""
        length = len(self._tail)
        stream = np.empty(length + 1 + len(code_points) * LONGEST_SEQUENCE, np.uint8)
        stream[:length] = np.frombuffer(self._tail, np.uint8)
        state = length, self.owner, self._cluster, self._stand_in
        read, length, self.owner, self._cluster, self._stand_in = append_symbols(
            *spelling(self._alphabet), code_points, stream, self._stand_ins, *state
        )
        self._seen = add_code_points(code_points[:read], self._seen)
        symbols = stream[:length].tobytes()
        trigrams = max(0, length - unsettled - _OVERLAP)
        self._add(symbols, trigrams)
        self._tail = symbols[trigrams:]
        return code_points[read:]

    def total(self) -> Total:
        codes = (self._seen != 0).nonzero()[0]
        characters = zip(map(chr, codes.tolist()), (self._seen[codes] * self._times).tolist(), strict=True)
        stand_ins = zip(STAND_INS, self._stand_ins.tolist(), strict=True)
        return Total(
            self._tally,
            symbols=0 if self._position is None else self._counted,
            characters=Counter(dict(characters)),
            stand_ins=Counter({char: number * self._times for char, number in stand_ins if number}),
        )

    def _add(self, symbols: bytes, trigrams: int) -> None:
        """Count the first trigrams, each in its part.

        The part changes at the start of a file, and at a gap once the file has the length of a run.
        """
        start = 0
        while start < trigrams:
            stop = trigrams
            if self._position is not None:
                run = run_at(self._position + self._counted)
                stop = min(stop, start + run.end - self._position - self._counted)
                if run.part != self._part:
                    earliest = start + max(0, run.length - self._counted)
                    change = symbols.find(self._alphabet.gap, 1 + earliest, 1 + stop) - 1
                    if change == start or not self._counted:
                        self._part = run.part
                    elif change > start:
                        stop = change
            self._tally.add_stream(symbols[start : stop + _OVERLAP], self._part, self._times)
            self._counted += stop - start
            start = stop


def _steps(pieces: Iterable[str]) -> Iterator[tuple[_CodePoints, bool]]:
    """Each step waits for the next, so that a short text and its end go to the kernels in one call."""
    step = ""
    for piece in pieces:
        for start in range(0, len(piece), STEP):
            if step:
                yield _code_points(step), False
            step = piece[start : start + STEP]
    yield _code_points(step + "\n"), True  # The end of a line settles all that is open, and is a gap.


def _code_points(text: str) -> _CodePoints:
    return np.array([text], f"U{len(text)}").view(np.uint32)  # Several times faster than encoding it as UTF-32.
