"""The one exception that stands for a user's mistake."""

import re
from collections.abc import Callable

# The arguments that a message may name. Listed, so that backticks in a user's own text stay as they are.
_FIELD = re.compile(
    "`(alternatives|blend|corpus|crossover|elite|elite_swaps|encoding|force|format|from_layout|generations|islands"
    "|keyboard|lang|max_loads|max_moves|model|name|out|pins|population|port|scheduler|runs|search|seed|senders|settings"
    "|stage|standard|survivors|swaps|time_limit|vary|word_lists=False|workers)`"
)


class InputError(ValueError):
    """Bad input. The message is one line: the file or field, the cause and the remedy.

    It names a field as Python does, in backticks. Any other caller puts in its own words with `worded`.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        found = _FIELD.match(message)
        self.field = found[1] if found else field
        """The argument at fault: the one that the message begins with, or else the one that is given."""


def worded(message: str, word: Callable[[str], str]) -> str:
    """The message with each field in a caller's own words."""
    return _FIELD.sub(lambda found: word(found[1]), message)
