"""One layout with its evaluator. A result, a report's subject and each column of a comparison are one."""

from dataclasses import dataclass
from functools import cached_property

from kbopt.cost.evaluator import Evaluator
from kbopt.cost.metrics import Pair, metrics, worst_pairs
from kbopt.cost.model import Model
from kbopt.cost.score import Cost, Typing
from kbopt.cost.timing import TimeRatio
from kbopt.keyboard.layout import Layout
from kbopt.text.corpus import Corpus


@dataclass(frozen=True)
class Assessment:
    layout: Layout
    evaluator: Evaluator
    """Fitted to this layout."""

    @property
    def corpus(self) -> Corpus:
        """The user's own text, without the blend."""
        return self.evaluator.corpus

    @property
    def model(self) -> Model:
        return self.evaluator.model

    @cached_property
    def typing(self) -> Typing:
        return self.evaluator.typing(self.layout)

    @property
    def cost(self) -> Cost:
        return self.typing.cost

    @property
    def ratio(self) -> float:
        return self.evaluator.as_ratio(self.cost["total"])

    @cached_property
    def time_ratio(self) -> TimeRatio:
        return self.evaluator.time(self.layout)

    @cached_property
    def metrics(self) -> dict[str, float]:
        return metrics(self.typing)

    @cached_property
    def worst_pairs(self) -> dict[str, list[Pair]]:
        return worst_pairs(self.typing)

    @property
    def keyboard(self) -> str:
        """The board that it was scored on."""
        return self.typing.model.keyboard.name
