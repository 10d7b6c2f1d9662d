"""What a report is about: a run's result, or a bare layout scored on some counts."""

from contextlib import suppress
from dataclasses import dataclass

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.model import Model, load_model
from kbopt.cost.score import Cost, model_for, positive, score, score_standard
from kbopt.errors import InputError
from kbopt.files import LAYOUT_FILE, Source, builtin_names, result_folder
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import load_layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_folder import load_result
from kbopt.text.corpus import DEFAULT_CORPUS, Corpus, load_corpus
from kbopt.text.counts import Counts


@dataclass(frozen=True)
class Subject:
    layout: Layout
    corpus: Corpus
    model: Model
    cost: Cost
    baseline: Cost
    result: Result | None = None

    @property
    def counts(self) -> Counts:
        """What the costs are about, which for a result includes its blend."""
        return self.result.counts if self.result else self.corpus.counts

    @property
    def sides(self) -> dict[str, tuple[Layout, Model]]:
        """The two layouts that the report sets side by side, each with the model that scores it."""
        own = self.model if self.result else model_for(self.layout, self.model)
        return {"standard": (self.model.standard, self.model.baseline), "new": (self.layout, own)}

    @property
    def ratio(self) -> float:
        return self.cost["total"] / self.baseline["total"]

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
        return Subject(source.layout, source.corpus, source.model, source.cost, source.baseline, source)
    layout, model = load_layout(source), load_model(model or DEFAULT_MODEL)
    corpus = corpus if isinstance(corpus, Corpus) else load_corpus(corpus or DEFAULT_CORPUS, alphabet=model.alphabet)
    baseline = score_standard(corpus.counts, model)
    cost = positive(score(layout, corpus.counts, model_for(layout, model)), repr(layout.name), model)
    return Subject(layout, corpus, model, cost, baseline)


def own_inputs_error(option: str) -> InputError:
    return InputError(
        f"{option}: a result brings its own text, model and keyboard; leave it out, or give the folder's {LAYOUT_FILE}."
    )
