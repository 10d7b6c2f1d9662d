"""Text to counts, in flat memory. Importing this module imports numba, and its first use imports hazm."""

from collections.abc import Iterable

import numpy as np

from kbopt.text.alphabet import GAP
from kbopt.text.counts import SHAPE, Counts
from kbopt.text.kernel import UNSETTLED, add_trigrams, append_symbols
from kbopt.text.spelling import spelling

_STEP = 2**16  # Characters at a time: few enough to stay in the processor's cache.
_OVERLAP = 2  # The symbols that one trigram shares with the next.


def count_text(pieces: Iterable[str]) -> tuple[Counts, Counts]:
    """The counts of one file's text, and their held-out part. Neither depends on where the text is cut."""
    entries, starts, tokens, longest = spelling()
    tables = np.zeros((2, np.prod(SHAPE)), np.int64)
    stream = np.empty(_OVERLAP + UNSETTLED + _STEP * longest + 1, np.uint8)
    stream[0] = base = GAP
    length, position, part = 1, 0, 0

    for piece in pieces:
        for start in range(0, len(piece), _STEP):
            code_points = np.frombuffer(piece[start : start + _STEP].encode("utf-32-le", "surrogatepass"), "<u4")
            length, base = append_symbols(code_points, entries, starts, tokens, stream, length, base)
            done = length - UNSETTLED - _OVERLAP
            if done > 0:
                part = add_trigrams(stream[: done + _OVERLAP], position, part, tables)
                stream[: length - done] = stream[done:length]
                position, length = position + done, length - done

    if stream[length - 1] != GAP:
        stream[length] = GAP
        length += 1
    add_trigrams(stream[:length], position, part, tables)
    kept, held_out = tables.reshape(2, *SHAPE)
    return Counts(kept + held_out), Counts(held_out)
