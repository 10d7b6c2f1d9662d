"""A running sum over files: their counts, and all that is to be said about how they were read."""

from collections import Counter
from dataclasses import dataclass, field

from kbopt.reading.refusals import Unreadable
from kbopt.reading.senders import Senders
from kbopt.text.tally import Tally


@dataclass
class Total:
    tally: Tally
    symbols: int = 0
    """The length of the running text, gaps included, which says where the held-out runs fall in the next file."""
    characters: Counter[str] = field(default_factory=Counter)
    """How often each was typed. U+FFFF stands for all above it."""
    stand_ins: Counter[str] = field(default_factory=Counter)
    formats: Counter[str] = field(default_factory=Counter)
    senders: Senders = field(default_factory=Senders)
    skipped: list[tuple[str, Unreadable]] = field(default_factory=list)
    undecodable_bytes: int = 0

    def add(self, other: "Total") -> None:
        self.tally.add(other.tally)
        self.symbols += other.symbols
        for ours, theirs in (
            (self.characters, other.characters),
            (self.stand_ins, other.stand_ins),
            (self.formats, other.formats),
            (self.senders.counted, other.senders.counted),
            (self.senders.left_out, other.senders.left_out),
        ):
            if theirs:  # Even an empty update weighs on a folder of small files.
                ours.update(theirs)
        self.skipped += other.skipped
        self.undecodable_bytes += other.undecodable_bytes
