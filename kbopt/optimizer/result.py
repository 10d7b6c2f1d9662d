"""What a run found, and all that it was found from."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from kbopt.cost.model import Model
from kbopt.cost.score import Cost, score, score_standard
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.rehousing import Relocation
from kbopt.optimizer.blend import blended
from kbopt.optimizer.constraints import Constraints
from kbopt.search.history import History
from kbopt.search.settings import Settings
from kbopt.search.stopping import StopReason
from kbopt.text.corpus import Corpus
from kbopt.text.counts import Counts
from kbopt.version import __version__


@dataclass(frozen=True)
class Seconds:
    """Wall-clock time, apart from importing and from compiling or loading kernels."""

    read: float
    search: float
    proof: float


class Move(NamedTuple):
    """A keycap, by its plain character, that left its key in the layout that the run started from."""

    char: str
    old: str
    new: str


@dataclass(frozen=True)
class Result:
    layout: Layout
    cost: Cost
    baseline: Cost
    """The standard layout's cost."""
    lower_bound: float
    """No layout of these keycaps, within the constraints, costs less."""
    proven_optimal: bool
    stopped_by: StopReason | None
    moves: tuple[Move, ...]
    relocations: tuple[Relocation, ...]
    history: History
    nodes: int
    seconds: Seconds
    corpus: Corpus
    """The user's own text, without the blend."""
    model: Model
    settings: Settings
    constraints: Constraints
    blend: int = 0
    """The letters of `general` that were added to the text."""
    kbopt_version: str = __version__
    inputs: frozenset[Path] = field(default=frozenset(), compare=False, repr=False)
    """The files that the run read, which saving it must not replace."""

    @cached_property
    def counts(self) -> Counts:
        """What the cost and the proof are about."""
        return blended(self.corpus.counts, self.blend)

    @cached_property
    def own_ratio(self) -> float:
        """On the user's text alone."""
        own = self.corpus.counts
        return score(self.layout, own, self.model)["total"] / score_standard(own, self.model)["total"]

    @property
    def known_layout(self) -> Layout:
        """What the typist comes from."""
        return self.constraints.start or self.model.standard

    @property
    def ratio(self) -> float:
        return self.cost["total"] / self.baseline["total"]

    @property
    def bound_ratio(self) -> float:
        return self.lower_bound / self.baseline["total"]

    @property
    def gap(self) -> float:
        """The most that a better layout could still save, as a share of this one's cost."""
        return (self.cost["total"] - self.lower_bound) / (abs(self.cost["total"]) or 1.0)
