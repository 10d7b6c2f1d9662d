"""What a report is about: a run's result, or a bare layout scored on some counts."""

from dataclasses import dataclass

from kbopt.cost.assessment import Assessment
from kbopt.cost.evaluator import load_evaluator
from kbopt.cost.model import Model
from kbopt.cost.score import Typing
from kbopt.errors import InputError
from kbopt.files import LAYOUT_FILE, Source, result_folder
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_folder import load_result
from kbopt.text.corpus import Corpus


@dataclass(frozen=True)
class Subject(Assessment):
    result: Result | None = None

    @property
    def known_layout(self) -> Layout:
        """What the typist comes from."""
        return self.result.known_layout if self.result else self.model.standard

    @property
    def sides(self) -> dict[str, Typing]:
        """The two layouts that the report sets side by side."""
        return {"standard": self.evaluator.standard, "new": self.typing}


def load_subject(
    source: Result | Layout | Source, corpus: Corpus | Source | None = None, model: Model | Source | None = None
) -> Subject:
    if not isinstance(source, Result | Layout) and (folder := result_folder(source)):
        source = load_result(folder)
    if isinstance(source, Result):
        if corpus is not None or model is not None:
            raise own_inputs_error("corpus" if model is None else "model")
        return Subject(source.layout, source.evaluator, source)
    evaluator = load_evaluator(corpus, model)
    return Subject(layout := evaluator.model.layout(source), evaluator.fitted(layout))


def own_inputs_error(field: str) -> InputError:
    return InputError(f"`{field}`: a result brings its own text and model; leave it out, or give its {LAYOUT_FILE}.")
