"""A running sum over files: their counts, and all that is to be said about how they were read."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from kbopt.reading.refusals import Hidden, NoText, Unreadable
from kbopt.reading.senders import Senders
from kbopt.reading.typed import Choices
from kbopt.text.alphabet import Alphabet
from kbopt.text.tally import Tally

type LeftOut = tuple[str, Unreadable]


class Reading(NamedTuple):
    """How every file of a corpus is read."""

    alphabet: Alphabet
    encoding: str | None = None
    choices: Choices = Choices()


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
    skipped: list[LeftOut] = field(default_factory=list)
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


def left_out(file: str, reason: Unreadable) -> LeftOut:
    """With a copy of the reason, since the original's traceback keeps the whole file's reading in memory."""
    return file, type(reason)(*reason.args)


def why_empty(holder: str, skipped: list[LeftOut], alphabet: Alphabet) -> NoText:
    """The refusal of a folder or an archive in which every file was skipped."""
    if not skipped:
        return NoText(f"this {holder} holds no {alphabet.its_text}; give one with text files in it")
    file, reason = next((each for each in skipped if not isinstance(each[1], Hidden)), skipped[0])
    more = f" ({len(skipped) - 1:,} more skipped)" if len(skipped) > 1 else ""
    return NoText(f"this {holder} holds no {alphabet.its_text}{more}. {file}: {reason}")
