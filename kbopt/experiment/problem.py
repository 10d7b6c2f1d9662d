"""The keyboard problem as a function of permutations."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.evaluator import Evaluator, load_evaluator
from kbopt.cost.model import Model, load_model
from kbopt.errors import InputError
from kbopt.files import Source
from kbopt.keyboard.keycaps import Keycap
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.result import Result
from kbopt.optimizer.run import proved_optimum
from kbopt.optimizer.task import Task, make_task
from kbopt.search.problem import Floats, Ints
from kbopt.search.settings import DEFAULT_TIME_LIMIT
from kbopt.search.swaps import costs
from kbopt.text.corpus import DEFAULT_CORPUS, Corpus


@dataclass(frozen=True, eq=False, repr=False)
class KeyboardProblem:
    """A permutation `p` puts `keycaps[i]` on `keys[p[i]]`."""

    task: Task

    def __repr__(self) -> str:
        return f"<KeyboardProblem: {self.size} keycaps, on {self.corpus.name!r} under {self.model.name!r}>"

    @property
    def evaluator(self) -> Evaluator:
        return self.task.evaluator

    @property
    def corpus(self) -> Corpus:
        return self.evaluator.corpus

    @property
    def model(self) -> Model:
        return self.evaluator.model

    @property
    def size(self) -> int:
        return self.task.problem.size

    @property
    def keycaps(self) -> list[Keycap]:
        return list(self.task.keycaps)

    @property
    def keys(self) -> list[str]:
        return list(self.task.keys)

    def cost(self, population: ArrayLike) -> Floats:
        """The cost of each row. It is infinite where a keycap's Shift symbol would push out a fixed symbol."""
        rows = np.atleast_2d(np.asarray(population))
        if (rows % 1).any():
            raise ValueError("a permutation holds whole numbers; for random keys, pass their argsort")
        totals = costs(self.task.problem, rows)
        return np.where(self.task.problem.allows(rows.astype(np.int64)), totals, np.inf)

    def ratio(self, population: ArrayLike) -> Floats:
        """Each row's cost over the standard's."""
        return self.evaluator.as_ratio(self.cost(population))

    def layout(self, permutation: ArrayLike, name: str = "kbopt-permutation") -> Layout:
        """The whole keyboard, to compare, try or export."""
        if np.ndim(permutation) != 1 or np.isinf(self.cost(permutation)[0]):
            raise ValueError("a layout needs one permutation, of finite cost")
        return self.task.layout(np.asarray(permutation, np.int64), name)[0]

    def permutation(self, layout: Layout | Source) -> Ints:
        """The inverse of `layout`."""
        if (slots := self.task.slots_in(layout := self.model.layout(layout))) is None:
            raise InputError(f"{layout.name!r}: not an arrangement of this model's keycaps; score it with compare.")
        return slots

    def optimum(
        self, time_limit: float = DEFAULT_TIME_LIMIT, progress: Callable[[str], None] = lambda _: None
    ) -> Result | None:
        """None if it is not proved within `time_limit` seconds."""
        return proved_optimum(self.evaluator, Constraints(), time_limit, progress)


def load_problem(
    corpus: Corpus | Source = DEFAULT_CORPUS,
    model: Model | Source = DEFAULT_MODEL,
    *,
    keyboard: Source | None = None,
    standard: Layout | Source | None = None,
    blend: int | None = None,
) -> KeyboardProblem:
    """The problem that `kbopt optimize` solves with these options."""
    evaluator = load_evaluator(corpus, load_model(model, keyboard, standard), blend)
    return KeyboardProblem(make_task(evaluator, Constraints()))
