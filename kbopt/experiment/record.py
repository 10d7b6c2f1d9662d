"""An experiment's runs, and what they add up to."""

import statistics
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, Any

import numpy as np

from kbopt.experiment.problem import KeyboardProblem
from kbopt.experiment.settings import evaluations, names_of, options_of
from kbopt.experiment.statistics import RankTest, rank_tests
from kbopt.experiment.worker import curve_generations
from kbopt.files import Schema
from kbopt.search.settings import Settings

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Run(Schema):
    ratio: float
    generation: int
    """The one in which the best layout was first met."""
    permutation: list[int]
    curve: list[float]
    """The best ratio so far, at each of `curve_generations`."""


@dataclass(eq=False, repr=False)
class Experiment:
    problem: KeyboardProblem
    settings: tuple[Settings, ...]
    seeds: int
    """How many runs each setting is to have."""
    finished: dict[tuple[int, int], Run] = field(default_factory=dict)
    """By the setting's number and the seed."""
    optimum: float | None = None
    """The proved least ratio."""
    interrupted: bool = False

    def __repr__(self) -> str:
        about = f"on {self.problem.corpus.name!r} under {self.problem.model.name!r}"
        return f"<Experiment: {len(self.settings)} settings × {self.seeds} seeds, {about}>"

    def _repr_html_(self) -> str:
        return self.summary().drop(columns=list(options_of(self.settings[0]))).to_html(na_rep="")

    @property
    def names(self) -> list[str]:
        return names_of(self.settings)

    def runs_of(self, setting: int) -> list[Run]:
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
                "evaluations": evaluations(setting, setting.ga.generations),
                "excess": self.excess(mean),
                **(test._asdict() if test else dict.fromkeys(RankTest._fields)),
            }
            for name, setting, ratios, test in zip(self.names, self.settings, samples, tests, strict=True)
        ]

    def fields(self) -> dict[str, Any]:
        """What `kbopt experiment --json` prints."""
        return {
            "model": self.problem.model.name,
            "corpus": self.problem.corpus.name,
            "blend": self.problem.blend,
            "stopped_by": "interrupt" if self.interrupted else None,
            "optimum": self.optimum,
            "settings": self.figures(),
        }

    def summary(self) -> "pd.DataFrame":
        """One row a setting."""
        import pandas as pd

        rows = [
            row["options"] | {name: np.nan if value is None else value for name, value in row.items()}
            for row in self.figures()
        ]
        return pd.DataFrame(rows).drop(columns=["options", "ratios"]).set_index("name").rename_axis("setting")

    def table(self) -> "pd.DataFrame":
        """One row a run."""
        import pandas as pd

        rows = [
            (
                *(name, *options_of(setting).values(), seed, run.ratio, self.excess(run.ratio)),
                *(evaluations(setting, setting.ga.generations), evaluations(setting, run.generation)),
                " ".join(map(str, run.permutation)),
            )
            for number, (name, setting) in enumerate(zip(self.names, self.settings, strict=True))
            for seed, run in enumerate(self.runs_of(number))
        ]
        figures = "seed", "ratio", "excess", "evaluations", "evaluations_to_best", "permutation"
        return pd.DataFrame(rows, columns=["setting", *options_of(self.settings[0]), *figures])

    def curves(self) -> "pd.DataFrame":
        """The quartiles of each setting's best ratio so far, by generation."""
        import pandas as pd

        rows = [
            (name, generation, evaluations(setting, generation), *quartiles)
            for number, (name, setting) in enumerate(zip(self.names, self.settings, strict=True))
            if (curves := [run.curve for run in self.runs_of(number)])
            for generation, quartiles in zip(
                curve_generations(setting), np.quantile(curves, (0.25, 0.5, 0.75), axis=0).T, strict=True
            )
        ]
        return pd.DataFrame(rows, columns=["setting", "generation", "evaluations", "low", "median", "high"])

    def plot(self, axes: "Axes | None" = None) -> "Axes":
        """Draw the curves, by default on a new pyplot figure."""
        from kbopt.experiment.plot import draw_convergence

        return draw_convergence(self.curves(), self.optimum, axes)
