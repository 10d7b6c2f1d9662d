"""A running sum over files: their counts, and all that is to be said about how they were read."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kbopt.text.counts import SHAPE, Table


class Skipped(NamedTuple):
    file: str
    """The path from the folder or archive that was given, its own name included."""
    reason: str


@dataclass
class Total:
    trigrams: Table = field(default_factory=lambda: np.zeros(SHAPE, np.int64))
    held_out: Table = field(default_factory=lambda: np.zeros(SHAPE, np.int64))
    characters: Counter[str] = field(default_factory=Counter)
    formats: Counter[str] = field(default_factory=Counter)
    skipped: list[Skipped] = field(default_factory=list)
    undecodable_bytes: int = 0

    def add(self, other: "Total") -> None:
        self.trigrams += other.trigrams
        self.held_out += other.held_out
        self.characters.update(other.characters)
        self.formats.update(other.formats)
        self.skipped += other.skipped
        self.undecodable_bytes += other.undecodable_bytes

    def why_empty(self, holder: str) -> str:
        """The refusal of a folder or an archive in which every file was skipped."""
        if not self.skipped:
            return f"this {holder} holds no Persian text; give one with text files in it"
        file, reason = next((each for each in self.skipped if not each.reason.startswith("hidden")), self.skipped[0])
        more = f" ({len(self.skipped) - 1:,} more skipped)" if len(self.skipped) > 1 else ""
        return f"this {holder} holds no Persian text{more}. {file}: {reason}"
