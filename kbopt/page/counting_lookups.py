"""What counting.js looks things up in."""

from typing import Any

import numpy as np

from kbopt.text import tokens
from kbopt.text.alphabet import PERSIAN, Alphabet
from kbopt.text.spelling import spelling

_NAMES = "SYMBOL", "OWNER", "INDEX", "INDEX_SHIFT", "KIND_SHIFT", "OWN", "FOREIGN", "LINE_END", "END"


def spelling_lookups(alphabet: Alphabet = PERSIAN) -> dict[str, Any]:
    """The kernel's own tables and names. Code points come in runs that share a token."""
    table = spelling(alphabet)
    starts = np.flatnonzero(np.diff(table.tokens, prepend=tokens.END))
    return {
        "starts": starts.tolist(),
        "tokens": table.tokens[starts].tolist(),
        "sequences": table.sequences.tolist(),
        "joined": table.joined.tolist(),
        "isLetter": table.is_letter.tolist(),
        "halfSpace": table.half_space,
        "names": {name: getattr(tokens, name) for name in _NAMES} | dict(tokens.Kind.__members__) | {"GAP": table.gap},
        "counted": alphabet.chars,
    }
