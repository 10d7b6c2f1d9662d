"""Who wrote how much of a chat, and whose messages count."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from kbopt.errors import InputError
from kbopt.files import one_line

_NAMES_SHOWN = 20
# A name is typed on another keyboard than the one that it was saved with.
_LOOK_ALIKES = str.maketrans("يىك", "ییک")


@dataclass(slots=True)
class Message:
    """What one person typed, or a part of it."""

    sender: str
    text: str
    is_anothers: bool = False
    """The export names its owner, and this is somebody else."""


@dataclass
class Senders:
    """The characters that each sender typed. Names are private: they go to the screen, and into no saved file."""

    counted: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)

    def shares(self) -> list[tuple[str, float, bool]]:
        """Each name, its share of all that was typed, and whether it was counted, from the largest share down."""
        everyone = self.counted + self.left_out
        total = everyone.total()
        return [(name, size / total, name in self.counted) for name, size in everyone.most_common()]

    def check(self, chosen: Collection[str]) -> None:
        """Once every file is read, refuse a chosen name that none of them holds."""
        names = [name for name, _, _ in self.shares()]
        known = set(map(sender_key, names))
        for name in chosen:
            if sender_key(name) not in known:
                more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
                real = f"the senders are {', '.join(map(repr, names[:_NAMES_SHOWN]))}{more}"
                remedy = real if names else "no chat was read, so leave the option out"
                raise InputError(f"`senders`: {name!r} typed no message; {remedy}.")

    def choosing(self, chosen: Collection[str]) -> "Senders":
        """The same senders, had these been chosen."""
        self.check(chosen)
        wanted, everyone = set(map(sender_key, chosen)), self.counted + self.left_out
        counted = Counter({name: size for name, size in everyone.items() if sender_key(name) in wanted})
        return Senders(counted, everyone - counted)

    def choose(
        self, messages: Iterable[Message], chosen: Collection[str], listener: Callable[[str, str], object] | None
    ) -> Iterator[str]:
        """The text of the chosen senders; with none chosen, the owner's, or else everyone's. All are tallied."""
        wanted = set(map(sender_key, chosen))
        met: dict[str, tuple[str, str]] = {}
        for message in messages:
            sender, text = message.sender, message.text
            if sender not in met:
                met[sender] = _shown(sender), sender_key(sender)
            name, key = met[sender]
            if listener:
                listener(key, text + "\n")
            counts = key in wanted if wanted else not message.is_anothers
            if name and (size := len(text.strip())):
                (self.counted if counts else self.left_out)[name] += size
            if counts:
                yield text + "\n"


def _shown(name: str) -> str:
    """Without the direction marks and odd spaces that apps put around a name."""
    visible = "".join(char for char in name if char == "\u200c" or unicodedata.category(char) != "Cf")
    return one_line(" ".join(visible.split()))


def sender_key(name: str) -> str:
    """The same for all the ways in which a name may be typed."""
    folded = unicodedata.normalize("NFKC", _shown(name)).casefold().translate(_LOOK_ALIKES)
    return folded.replace(" ", "").replace("\u200c", "").lstrip("~")
