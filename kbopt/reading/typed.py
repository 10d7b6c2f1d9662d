"""What the user may choose about reading, and what reading one text gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kbopt.reading.decoding import Text
from kbopt.reading.senders import Senders

TELEGRAM, WHATSAPP, META = "Telegram messages", "WhatsApp messages", "Instagram or Messenger messages"
EMPTY = "empty"
MESSAGES = "messages"
"""The name for the chat of any other app."""
LABELLED = "records"
"""The name for JSON or CSV in which some field was taken for a label, and left out."""
WORD_LIST = "word frequencies"
UNCLEAR_LIST = "words and numbers, as text"
"""The name for a file that only resembles such a list."""


@dataclass(frozen=True)
class Choices:
    senders: tuple[str, ...] = ()
    """Whose messages count in a chat. With none, the owner's where the export names one, and else everyone's."""
    word_lists: bool = True
    """Whether each word of a word-frequency list counts as often as its row says."""
    encoding: str | None = None
    on_message: Callable[[str, str], object] | None = None
    """Hears the `sender_key` and the text of every message, whether it counts or not."""


class Repeated(NamedTuple):
    """Whole lines that count `times` times. No word or pair runs on into the pieces around them."""

    text: str
    times: int


@dataclass
class Typed:
    format: str
    pieces: Iterable[str] = ()
    """To be iterated once. This is where the file is read, so it may raise `Unreadable`."""
    senders: Senders = field(default_factory=Senders)
    """Complete once `pieces` is used up, and empty unless the text is a chat."""
    words: Iterable[Repeated] = ()
    """What a `WORD_LIST` has in place of `pieces`."""
    decoded: Text | None = None
    """How its bytes became text. A document has none, since its format says how."""
