"""Text to counts, in flat memory. Importing this module imports numba, and its first use imports hazm."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from kbopt.text.alphabet import GAP
from kbopt.text.counts import SHAPE, Counts
from kbopt.text.kernel import ASTRAL, UNSETTLED, add_trigrams, append_symbols
from kbopt.text.spelling import spelling

_STEP = 2**16  # Characters at a time: few enough to stay in the processor's cache.
SHORTEST_BATCH = 2**14
_OVERLAP = 2  # The symbols that one trigram shares with the next.


def count_text(pieces: Iterable[str]) -> tuple[Counts, Counts]:
    """The counts of one file's text, and their held-out part. Neither depends on where the text is cut."""
    return count_characters(pieces)[:2]


def count_characters(pieces: Iterable[str]) -> tuple[Counts, Counts, Counter[str]]:
    """As `count_text`, with how often each character occurs as it was typed. U+FFFF stands for all above it."""
    entries, starts, tokens, longest = spelling()
    tables = np.zeros((2, np.prod(SHAPE)), np.int64)
    seen = np.zeros(ASTRAL + 1, np.int64)
    stream = np.empty(_OVERLAP + UNSETTLED + _STEP * longest + 1, np.uint8)
    stream[0] = base = GAP
    length, position, part = 1, 0, 0

    for piece in _joined(pieces):
        for start in range(0, len(piece), _STEP):
            code_points = np.frombuffer(piece[start : start + _STEP].encode("utf-32-le", "surrogatepass"), "<u4")
            length, base = append_symbols(code_points, entries, starts, tokens, seen, stream, length, base)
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
    characters = Counter({chr(code): int(seen[code]) for code in np.flatnonzero(seen != 0).tolist()})
    return Counts(kept + held_out), Counts(held_out), characters


def _joined(pieces: Iterable[str]) -> Iterator[str]:
    """A call of the kernels costs as much as a thousand characters, and a JSON string or a CSV row has far fewer."""
    batch, length = [], 0
    for piece in pieces:
        batch.append(piece)
        length += len(piece) + 1
        if length >= SHORTEST_BATCH:
            yield "".join(batch)
            batch, length = [], 0
    yield "".join(batch)
