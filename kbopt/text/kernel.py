"""The two counting loops: code points to a stream of symbols, and that stream to trigram counts.

Hot indices are cast to unsigned, which spares numba's check for negative ones.
"""

import numpy as np
from numpy.typing import NDArray

from kbopt.compiling import compiled
from kbopt.text.alphabet import COUNTED, GAP

# A plain token is a symbol's index, with one more bit if a mark can still change the symbol.
_SYMBOL, _COMPOSES = 63, 64
ALEF = COUNTED.index("ا") | _COMPOSES
YEH = COUNTED.index("ی") | _COMPOSES
FIRST_SPELLING = 128
(
    UNSEEN,  # Vanishes, and keeps later marks from the letter before it.
    UNSEEN_MARK,  # Vanishes, and lets later marks through.
    SPACING_MARK,  # A gap that lets later marks through.
    MADDA,
    HAMZA_ABOVE,
    OTHER_ABOVE,
    HAMZA_BELOW,
    OTHER_BELOW,
) = range(FIRST_SPELLING, FIRST_SPELLING + 8)

# As in NFC, only the first mark on each side of a letter can join it.
_MARKED_ABOVE, _MARKED_BELOW = 256, 512
_ALEF_WITH_MADDA, _YEH_WITH_HAMZA = COUNTED.index("آ"), COUNTED.index("ئ")

ASTRAL = 0xFFFF  # No character itself. Those above it, mostly emoji, are tallied under it.

UNSETTLED = 2
"""A later mark can change the stream this far from its end."""

# The words that begin in the middle block of every five are held out.
BLOCK, BLOCKS = 100, 5
_SIZE = GAP + 1


@compiled
def append_symbols(
    code_points: NDArray[np.uint32],
    entries: NDArray[np.uint16],
    starts: NDArray[np.int64],
    tokens: NDArray[np.uint8],
    seen: NDArray[np.int64],
    stream: NDArray[np.uint8],
    length: int,
    base: int,
) -> tuple[int, int]:
    """Extend `stream[:length]`, which is not empty. `base` is the token that marks would join. Return both anew.

    Each code point is also tallied in `seen`, those from `ASTRAL` up as one.
    """
    read = 0
    while read < len(code_points):
        # Plain characters get a loop of their own, small enough to stay in registers.
        after_gap = int(stream[length - 1] == GAP)
        entry = 0
        while read < len(code_points):
            code_point = code_points[np.uint64(read)]
            entry = int(entries[code_point])
            seen[min(code_point, np.uint32(ASTRAL))] += 1
            read += 1
            if entry >= FIRST_SPELLING:
                break
            # No branch on gaps, which come too irregularly to predict: a second one is written and not kept.
            is_gap = int(entry == GAP)
            stream[np.uint64(length)] = entry & _SYMBOL
            length += 1 - (is_gap & after_gap)
            after_gap, base = is_gap, entry
        if entry < FIRST_SPELLING:
            break

        for place in range(starts[entry - FIRST_SPELLING], starts[entry - FIRST_SPELLING + 1]):
            token = int(tokens[place])
            letter = length - 1 - after_gap
            if token < FIRST_SPELLING or token == SPACING_MARK:
                is_gap = int(token in (GAP, SPACING_MARK))
                stream[length] = GAP if is_gap else token & _SYMBOL
                length += 1 - (is_gap & after_gap)
                after_gap = is_gap
                if token != SPACING_MARK:
                    base = token
            elif token == UNSEEN:
                base = GAP
            elif token >= HAMZA_BELOW:
                if token == HAMZA_BELOW and base & ~_MARKED_ABOVE == ALEF:
                    # NFC joins the mark below first, whichever was typed first, and إ is counted as ا.
                    stream[letter] = ALEF & _SYMBOL
                    base = GAP
                base |= _MARKED_BELOW
            elif token >= MADDA:
                if token == MADDA and base & ~_MARKED_BELOW == ALEF:
                    stream[letter] = _ALEF_WITH_MADDA
                elif token == HAMZA_ABOVE and base & ~_MARKED_BELOW == YEH:
                    stream[letter] = _YEH_WITH_HAMZA
                base |= _MARKED_ABOVE
    return length, base


@compiled
def add_trigrams(stream: NDArray[np.uint8], position: int, part: int, tables: NDArray[np.int64]) -> int:
    """Count the trigrams of `stream`, which starts at `position` in its file, into the flat `tables[part]`.

    Part 1 is held out. The part changes only at a gap, and the last one is returned.
    """
    middle, end = 1, len(stream) - 1
    while middle < end:
        block = (position + middle) // BLOCK
        wanted = int(block % BLOCKS == BLOCKS // 2)
        if stream[middle] == GAP:
            part = wanted
        stop = min(end, (block + 1) * BLOCK - position) if part == wanted else middle + 1
        # No slices here: each would cost a reference count, as much as a dozen trigrams.
        row, first, second = np.uint64(part), int(stream[middle - 1]), int(stream[middle])
        for place in range(middle + 1, stop + 1):
            third = int(stream[np.uint64(place)])
            tables[row, np.uint64((first * _SIZE + second) * _SIZE + third)] += 1
            first, second = second, third
        middle = stop
    return part
