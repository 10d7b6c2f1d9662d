"""What counting.js looks things up in."""

from typing import Any

import numpy as np

from kbopt.text import kernel
from kbopt.text.alphabet import COUNTED, GAP
from kbopt.text.spelling import spelling


def spelling_tables() -> dict[str, Any]:
    """The tokens of each code point that is not a gap, and the tokens that counting.js must know by name."""
    table = spelling()

    def tokens(entry: int) -> list[int]:
        number = entry - kernel.FIRST_SPELLING
        return [entry] if number < 0 else list(map(int, table.tokens[table.starts[number] : table.starts[number + 1]]))

    return {
        "tokens": [
            (point, tokens(int(table.entries[point]))) for point in np.flatnonzero(table.entries != GAP).tolist()
        ],
        "names": {
            "GAP": GAP,
            "ALEF": kernel.ALEF,
            "YEH": kernel.YEH,
            "FIRST_MARK": kernel.FIRST_SPELLING,
            "UNSEEN": kernel.UNSEEN,
            "SPACING_MARK": kernel.SPACING_MARK,
            "MADDA": kernel.MADDA,
            "HAMZA_ABOVE": kernel.HAMZA_ABOVE,
            "OTHER_ABOVE": kernel.OTHER_ABOVE,
            "HAMZA_BELOW": kernel.HAMZA_BELOW,
            "OTHER_BELOW": kernel.OTHER_BELOW,
        },
        "counted": COUNTED,
    }
