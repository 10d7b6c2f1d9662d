"""A token: all that the counting loops must know about one code point, in one integer."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

type Tokens = NDArray[np.int32]


class Kind(IntEnum):
    PLAIN = 0
    """A symbol or a gap. A letter's index is its cluster, which combining marks may change."""
    ASCII_MARK = 1
    """Counts only where a letter of the alphabet owns it."""
    COMBINING = 2
    """Vanishes, after joining the letter before it if it can. Its index is its column in `joined`."""
    SPACING_COMBINING = 3
    """A gap that lets later combining marks through."""
    UNSEEN = 4
    """Vanishes, and keeps later combining marks from the letter before it."""
    UNSEEN_STAND_IN = 5
    """Part of a half-space between two letters, and elsewhere unseen. Its index says which stand-in it is."""
    SPACING_STAND_IN = 6
    """The same, but elsewhere a gap."""
    SEQUENCE = 7
    """Several tokens, which begin at its index in `sequences`."""


# From its lowest bit, a token holds a symbol, an owner, an index and a kind.
SYMBOL, OWNER, INDEX, INDEX_SHIFT, KIND_SHIFT = 0xFF, 0x300, 0x3FFFF, 10, 28
OWN, FOREIGN, LINE_END = 0x100, 0x200, 0x300
"""Who owns the ASCII marks that follow: a letter of the alphabet, another letter, or the next line's first letter."""
END = -1


def token(symbol: int, owner: int = 0, kind: Kind = Kind.PLAIN, index: int = 0) -> int:
    return symbol | owner | index << INDEX_SHIFT | kind << KIND_SHIFT
