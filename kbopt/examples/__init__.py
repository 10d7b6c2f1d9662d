"""Textbook examples. Each module or package here, apart from `common`, is one, and runs as `kbopt example NAME`.

The first line of its docstring is its line in the list. It defines `run(...) -> Outcome`, which is given
whichever of these it names:

    seed: int                   from --seed
    rng: Generator              made from that seed
    show: Show                  sets the progress line
    executor: Executor | None   from --scheduler or --workers; None stands for this process

Every other parameter is an option of its own: `population: Annotated[int, Option("Its size.", least=2)] = 100`.
A user's mistake is an InputError.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import matplotlib.axes
    import matplotlib.figure
    import numpy as np
    from numpy.typing import NDArray

# Nothing evaluates these, so the list of examples waits for no library, and a run for matplotlib only to draw.
type Figure = matplotlib.figure.Figure
type Axes = matplotlib.axes.Axes
type Reals = NDArray[np.float64]
type Show = Callable[[str], None]


@dataclass(frozen=True)
class Option:
    """Describes a parameter of `run`: an int, float, bool, str, Literal or Path, with a default.

    A `Path | None` says what its `file` is for:
    "input" is given bare, after the example's name.
    "output" is checked before the run, and written from `Outcome.files`; replacing it takes --force.
    "state" is a file that the example itself reads and replaces; before the run, it must be writable.
    """

    help: str
    least: float | None = None
    most: float | None = None
    file: Literal["input", "output", "state"] | None = None


@dataclass(frozen=True, kw_only=True)
class Outcome:
    lines: Sequence[str]
    """A few lines that explain the result."""
    best: object
    """The best individual, in readable form."""
    fitness: float
    goal: str
    """Completes "Goal met: ..." and "Goal missed: ..."."""
    goal_met: bool
    draw: Callable[[Figure], None]
    fields: Mapping[str, object] = field(default_factory=dict)
    """More for --json. numpy values will do; a number that is not finite becomes null."""
    files: Mapping[Path, str | bytes] = field(default_factory=dict)
