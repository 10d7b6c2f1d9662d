"""Results to report on, made without a proof."""

from dataclasses import replace

from kbopt import load_corpus, load_layout, load_model
from kbopt.cost.evaluator import Evaluator
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.result import Result, Seconds
from kbopt.search.history import History
from kbopt.search.settings import Settings


def make_result(weights=None, *, model="classic", layout="bita", corpus=None, **changes):
    """By default its text has no held-out part, which spares the report its search."""
    corpus = corpus or replace(load_corpus("news"), folds=())
    layout, model = load_layout(layout), load_model(model)
    model = model.model_copy(update={"weights": weights or model.weights})
    evaluator = Evaluator(corpus, model)
    result = Result(
        layout=layout,
        evaluator=evaluator,
        lower_bound=evaluator.cost(layout)["total"],
        proven_optimal=True,
        stopped_by=None,
        moves=(),
        relocations=(),
        history=History([3.0, 2.8, 2.7], [2.6, 2.3, 2.2], [2.4, 2.1, 2.0]),
        nodes=1234,
        seconds=Seconds(0.1, 0.2, 0.3),
        settings=Settings(),
        constraints=Constraints(),
    )
    return replace(result, **changes)


def without(layout, char):
    return replace(layout, chars={place: each for place, each in layout.chars.items() if each != char})


def silent(text):
    pass
