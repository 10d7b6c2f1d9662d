"""An experiment's runs, and what they add up to."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, Any

import numpy as np

from kbopt.experiment.algorithm import Algorithm, AlgorithmRun
from kbopt.experiment.problem import KeyboardProblem
from kbopt.experiment.settings import DEFAULTS, Setting, evaluations, names_of, options_of
from kbopt.experiment.statistics import RankTest, rank_tests
from kbopt.experiment.worker import Run, hundredths

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(eq=False, repr=False)
class Experiment:
    problem: KeyboardProblem
    settings: tuple[Setting, ...]
    seeds: int
    """How many runs each setting is to have."""
    finished: dict[tuple[int, int], Run | AlgorithmRun] = field(default_factory=dict)
    """By the setting's number and the seed."""
    optimum: float | None = None
    """The proved least ratio."""
    interrupted: bool = False
    thumbs_jumped: bool = False
    """Its figures are from when a thumb paid for jumps, so no new run may join them."""

    def __repr__(self) -> str:
        about = f"on {self.problem.corpus.name!r} under {self.problem.model.name!r}"
        return f"<Experiment: {len(self.settings)} settings × {self.seeds} seeds, {about}>"

    def _repr_html_(self) -> str:
        return self.summary().drop(columns=list(DEFAULTS), errors="ignore").to_html(na_rep="")

    @property
    def names(self) -> list[str]:
        return names_of(self.settings)

    def runs_of(self, setting: int) -> list[Any]:
        """For seeds 0, 1, 2 …, up to the first that has not finished."""
        keys = ((setting, seed) for seed in range(self.seeds))
        return [self.finished[key] for key in takewhile(self.finished.__contains__, keys)]

    def waiting(self) -> list[tuple[int, int]]:
        """Seed by seed, so that an experiment that is cut short has as many runs of each setting."""
        wanted = ((setting, seed) for seed in range(self.seeds) for setting in range(len(self.settings)))
        return [key for key in wanted if key not in self.finished]

    def excess(self, ratio: float | None) -> float | None:
        """As a share of the optimum, which a run can pass by rounding alone."""
        return None if ratio is None or self.optimum is None else max(0.0, ratio / self.optimum - 1)

    def figures(self) -> list[dict[str, Any]]:
        """For each setting. A figure is None where there are too few runs for it, or no optimum."""
        samples = [[run.ratio for run in self.runs_of(number)] for number in range(len(self.settings))]
        tests = [None, *rank_tests(samples[0], samples[1:])]
        return [
            {
                "name": name,
                "options": options_of(setting),
                "ratios": ratios,
                "runs": len(ratios),
                "mean": (mean := statistics.mean(ratios) if ratios else None),
                "sd": statistics.stdev(ratios) if len(ratios) > 1 else None,
                "median": statistics.median(ratios) if ratios else None,
                "best": min(ratios, default=None),
                "worst": max(ratios, default=None),
                "evaluations": self._evaluations(number),
                "excess": self.excess(mean),
                **(test._asdict() if test else dict.fromkeys(RankTest._fields)),
            }
            for number, (name, setting, ratios, test) in enumerate(
                zip(self.names, self.settings, samples, tests, strict=True)
            )
        ]

    def _evaluations(self, number: int) -> int | None:
        """Of one run. An own algorithm's may differ, so it is their mean."""
        if not isinstance(setting := self.settings[number], Algorithm):
            return evaluations(setting, setting.ga.generations)
        return round(statistics.mean(run.evaluations for run in runs)) if (runs := self.runs_of(number)) else None

    def fields(self) -> dict[str, Any]:
        """What `kbopt experiment --json` prints."""
        return {
            "model": self.problem.model.name,
            "corpus": self.problem.corpus.name,
            "blend": self.problem.evaluator.blend,
            "stopped_by": "interrupt" if self.interrupted else None,
            "optimum": self.optimum,
            "settings": self.figures(),
        }

    def summary(self) -> "pd.DataFrame":
        """One row a setting."""
        rows = [row["options"] | row for row in self.figures()]
        figures = [name for name in rows[0] if name not in (*DEFAULTS, "options", "ratios")]
        return _frame(rows, [*self._options(), *figures]).set_index("name").rename_axis("setting")

    def table(self) -> "pd.DataFrame":
        """One row a run."""
        rows = [
            {"setting": name, "seed": seed, "excess": self.excess(run.ratio), **options_of(setting), **dict(run)}
            | {"permutation": " ".join(map(str, run.permutation))}
            | _evaluations_of(run, setting)
            for number, (name, setting) in enumerate(zip(self.names, self.settings, strict=True))
            for seed, run in enumerate(self.runs_of(number))
        ]
        figures = "seed", "ratio", "excess", "evaluations", "evaluations_to_best", "permutation"
        return _frame(rows, ["setting", *self._options(), *figures])

    def curves(self) -> "pd.DataFrame":
        """The quartiles of each setting's best ratio so far, from where each of its runs has one."""
        columns = ["setting", "generation", "evaluations", "low", "median", "high"]
        rows = [
            dict(zip(columns, (name, generation, spent, *np.quantile(ratios, (0.25, 0.5, 0.75))), strict=True))
            for number, (name, setting) in enumerate(zip(self.names, self.settings, strict=True))
            if (runs := self.runs_of(number))
            for generation, spent, ratios in _points(runs, setting)
            if np.isfinite(ratios).all()
        ]
        return _frame(rows, columns)

    def _options(self) -> list[str]:
        return list(DEFAULTS) if any(map(options_of, self.settings)) else []

    def plot(self, axes: "Axes | None" = None) -> "Axes":
        """Draw the curves, by default on a new pyplot figure."""
        from kbopt.experiment.plot import draw_convergence

        return draw_convergence(self.curves(), self.optimum, axes)


def _evaluations_of(run: Any, setting: Setting) -> dict[str, int]:
    """Those of the GA's run, which follow from its setting."""
    if isinstance(setting, Algorithm):
        return {}
    generations = {"evaluations": setting.ga.generations, "evaluations_to_best": run.generation}
    return {name: evaluations(setting, generation) for name, generation in generations.items()}


def _points(runs: list[Any], setting: Setting) -> Iterator[tuple[int | None, int, list[float]]]:
    """The generation if there is one, the evaluations, and each run's best ratio so far."""
    if isinstance(setting, Algorithm):
        for spent in hundredths(max(run.evaluations for run in runs)):
            yield None, spent, [run.best_by(spent) for run in runs]
    else:
        for point, generation in enumerate(hundredths(setting.ga.generations)):
            yield generation, evaluations(setting, generation), [run.curve[point] for run in runs]


def _frame(rows: list[dict[str, Any]], columns: list[str]) -> "pd.DataFrame":
    import pandas as pd

    known = [{name: value for name, value in row.items() if value is not None} for row in rows]
    return pd.DataFrame(known, columns=columns)
