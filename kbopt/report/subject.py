"""What a report is about: a run's result, or a bare layout scored on some counts."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from kbopt.cost.evaluator import Evaluator, load_evaluator
from kbopt.cost.model import Model, load_model
from kbopt.cost.score import Typing
from kbopt.errors import InputError
from kbopt.files import LAYOUT_FILE, Source, builtin_names, result_folder
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_folder import load_result
from kbopt.text.corpus import Corpus


@dataclass(frozen=True)
class Subject:
    layout: Layout
    evaluator: Evaluator
    result: Result | None = None

    @property
    def model(self) -> Model:
        return self.evaluator.model

    @property
    def known_layout(self) -> Layout:
        """What the typist comes from."""
        return self.result.known_layout if self.result else self.model.standard

    @cached_property
    def sides(self) -> dict[str, Typing]:
        """The two layouts that the report sets side by side."""
        return {"standard": self.evaluator.standard, "new": self.evaluator.typing(self.layout)}

    @property
    def ratio(self) -> float:
        return self.evaluator.as_ratio(self.sides["new"].cost["total"])

    @property
    def builtin_model(self) -> str | None:
        """The built-in model that this one equals, whatever its name and keyboard."""
        return next((name for name, model in builtin_models(self.model).items() if model == self.model), None)


def builtin_models(like: Model) -> dict[str, Model]:
    """Each built-in model whose keycaps fit, with the name, the keyboard and the standard of `like`."""
    models = {}
    for name in builtin_names("model"):
        with suppress(InputError):
            models[name] = load_model(name, like.keyboard, like.standard).model_copy(update={"name": like.name})
    return models


def load_subject(
    source: Result | Layout | Source, corpus: Corpus | Source | None = None, model: Model | Source | None = None
) -> Subject:
    if not isinstance(source, Result | Layout) and (folder := result_folder(source)):
        source = load_result(folder)
    if isinstance(source, Result):
        if corpus is not None or model is not None:
            raise own_inputs_error("`corpus`" if model is None else "`model`")
        return Subject(source.layout, source.evaluator, source)
    evaluator = load_evaluator(corpus, model)
    return Subject(layout := evaluator.model.layout(source), evaluator.fitted(layout))


def own_inputs_error(option: str) -> InputError:
    return InputError(
        f"{option}: a result brings its own text, model and keyboard; leave it out, or give the folder's {LAYOUT_FILE}."
    )
