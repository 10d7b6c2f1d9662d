"""What a report is about: a run's result, or a bare layout scored on some counts."""

from dataclasses import dataclass

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.model import Model, load_model
from kbopt.cost.score import Cost, score, score_standard
from kbopt.errors import InputError
from kbopt.files import Source, builtin_names
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import load_layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_folder import LAYOUT_FILE, load_result, result_folder
from kbopt.text.corpus import DEFAULT_CORPUS, Corpus, load_corpus


@dataclass(frozen=True)
class Subject:
    layout: Layout
    corpus: Corpus
    model: Model
    cost: Cost
    baseline: Cost
    result: Result | None = None

    @property
    def ratio(self) -> float:
        return self.cost["total"] / self.baseline["total"]

    @property
    def builtin_model(self) -> str | None:
        """The built-in model that this one equals, whatever its name and keyboard."""
        return next((name for name, model in builtin_models(self.model).items() if model == self.model), None)


def builtin_models(like: Model) -> dict[str, Model]:
    """Each built-in model, with the name and the keyboard of `like`."""
    borrowed = {"name": like.name, "keyboard": like.keyboard}
    return {name: load_model(name).model_copy(update=borrowed) for name in builtin_names("model")}


def load_subject(
    source: Result | Layout | Source, corpus: Corpus | Source | None = None, model: Model | Source | None = None
) -> Subject:
    if not isinstance(source, Result | Layout) and (folder := result_folder(source)):
        source = load_result(folder)
    if isinstance(source, Result):
        if corpus is not None or model is not None:
            raise own_inputs_error("--corpus" if model is None else "--model")
        return Subject(source.layout, source.corpus, source.model, source.cost, source.baseline, source)
    layout, model = load_layout(source), load_model(model or DEFAULT_MODEL)
    corpus = corpus if isinstance(corpus, Corpus) else load_corpus(corpus or DEFAULT_CORPUS)
    return Subject(layout, corpus, model, score(layout, corpus.counts, model), score_standard(corpus.counts, model))


def own_inputs_error(option: str) -> InputError:
    return InputError(
        f"{option}: a result brings its own text, model and keyboard; leave it out, or give the folder's {LAYOUT_FILE}."
    )
