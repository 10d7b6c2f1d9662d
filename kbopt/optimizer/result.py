"""What a run found, and all that it was found from."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kbopt.cost.assessment import Assessment
from kbopt.cost.score import Cost
from kbopt.keyboard.keys import KeyName
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import Typed
from kbopt.keyboard.picture import caption, notebook_html
from kbopt.keyboard.rehousing import Relocation
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.trial import Trial, held_out_trial
from kbopt.search.history import History
from kbopt.search.settings import Settings
from kbopt.search.stopping import StopReason
from kbopt.version import __version__

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

LEAST_DIFFERENCE = 8
"""The movable keys in which any two alternatives differ, at least."""


@dataclass(frozen=True)
class Seconds:
    """Wall-clock time, apart from importing and from compiling or loading kernels."""

    read: float
    search: float
    proof: float


class Move(NamedTuple):
    """A keycap, by its plain character, that left its key in the layout that the run started from."""

    char: Typed
    old: KeyName
    new: KeyName


class Alternative(NamedTuple):
    layout: Layout
    ratio: float


@dataclass(frozen=True)
class Result(Assessment):
    lower_bound: float
    """No layout of these keycaps, within the constraints, costs less."""
    proven_optimal: bool
    stopped_by: StopReason | None
    moves: tuple[Move, ...]
    relocations: tuple[Relocation, ...]
    history: History
    nodes: int
    seconds: Seconds
    settings: Settings
    constraints: Constraints
    alternatives: tuple[Alternative, ...] = ()
    """If they were asked for: this layout, and the next best that differ from it and from one another."""
    kbopt_version: str = __version__
    inputs: frozenset[Path] = field(default=frozenset(), compare=False, repr=False)
    """The files that the run read, which saving it must not replace."""

    early_trial: Trial | None = field(default=None, compare=False, repr=False)
    """If it ran beside the search."""

    def __repr__(self) -> str:
        return f"<Result {self.layout.name!r}: {self._headline}>"

    def _repr_html_(self) -> str:
        return notebook_html(caption(self.layout.name, f"has {self._headline}"), self.typing.picture())

    @property
    def _headline(self) -> str:
        text = repr(self.corpus.name) + " with general Persian" * bool(self.blend)
        proof = "proved optimal" + " within its constraints" * bool(self.constraints)
        verdict = proof if self.proven_optimal else "not proved"
        return f"ratio {self.ratio:.4f} on {text} under {self.model.name!r}, {verdict}"

    def curves(self) -> "pd.DataFrame":
        """The GA's `mean`, `elite` and `best` in each generation, as ratios to the standard's cost."""
        import pandas as pd

        return self.evaluator.as_ratio(pd.DataFrame(asdict(self.history)).rename_axis("generation"))

    def plot(self, axes: "Axes | None" = None) -> "Axes":
        """Draw the curves and the lower bound, by default on a new pyplot figure."""
        axes = self.curves().plot(ax=axes, ylabel="Cost as a ratio to the standard's", linewidth=1)
        bound = "proved optimum" if self.proven_optimal else "lower bound"
        axes.axhline(self.bound_ratio, color="black", linestyle="dashed", linewidth=0.9, label=bound)
        axes.legend()
        return axes

    @property
    def blend(self) -> int:
        return self.evaluator.blend

    @property
    def baseline(self) -> Cost:
        """The standard layout's cost."""
        return self.evaluator.standard_cost

    @cached_property
    def trial(self) -> Trial | None:
        """The same search without the held-out text."""
        return self.early_trial or held_out_trial(self.evaluator, self.settings, self.constraints)

    @property
    def own_ratio(self) -> float:
        """On the user's text alone."""
        return self.evaluator.own_ratio(self.layout)

    def changed_keys(self, other: Layout) -> list[str]:
        """The movable keys on which `other` has another keycap than this layout."""
        return [key for key in self.typing.model.keyboard.movable if other.get(key) != self.layout.get(key)]

    @property
    def known_layout(self) -> Layout:
        """What the typist comes from."""
        return self.constraints.start or self.model.standard

    @property
    def start_ratio(self) -> float:
        """That of the layout which the typist comes from."""
        return self.evaluator.ratio(self.known_layout)

    @property
    def bound_ratio(self) -> float:
        return self.evaluator.as_ratio(self.lower_bound)

    @property
    def gap(self) -> float:
        """The most that a better layout could still save, as a share of this one's cost."""
        return (self.cost["total"] - self.lower_bound) / self.cost["total"]
