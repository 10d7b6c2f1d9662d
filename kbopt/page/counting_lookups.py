"""What counting.js and plausibility.js look things up in."""

from collections import Counter
from typing import Any

import numpy as np

from kbopt.caching import cached_on_disk
from kbopt.text import tokens
from kbopt.text.alphabet import PERSIAN, Alphabet
from kbopt.text.changes import untyped_letters
from kbopt.text.spelling import spelling

_NAMES = "SYMBOL", "OWNER", "INDEX", "INDEX_SHIFT", "KIND_SHIFT", "OWN", "FOREIGN", "LINE_END", "END"
# Every alphabetic script lies below this code point.
_SCRIPTS_END = 0x2000


@cached_on_disk("hazm")
def spelling_lookups(alphabet: Alphabet = PERSIAN) -> dict[str, Any]:
    """The kernel's own tables and names. Code points come in runs that share a token."""
    table = spelling(alphabet)
    starts = np.flatnonzero(np.diff(table.tokens, prepend=tokens.END))
    letters = Counter(filter(str.isalpha, map(chr, range(_SCRIPTS_END))))
    kindred, foreign = untyped_letters(letters, alphabet)
    return {
        "starts": starts.tolist(),
        "tokens": table.tokens[starts].tolist(),
        "sequences": table.sequences.tolist(),
        "joined": table.joined.tolist(),
        "isLetter": table.is_letter.tolist(),
        "halfSpace": table.half_space,
        "names": {name: getattr(tokens, name) for name in _NAMES} | dict(tokens.Kind.__members__) | {"GAP": table.gap},
        "counted": alphabet.chars,
        "isPersian": alphabet.is_persian,
        "ownLetters": "".join(letters - kindred - foreign),
        "kindredLetters": "".join(kindred),
    }
