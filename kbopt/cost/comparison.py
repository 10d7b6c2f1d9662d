"""Layouts side by side on one corpus."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.assessment import Assessment
from kbopt.cost.evaluator import Evaluator, load_evaluator
from kbopt.cost.model import Model, load_model
from kbopt.files import Source
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.picture import caption, notebook_html
from kbopt.text.corpus import Corpus

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Comparison:
    corpus: Corpus
    model: Model
    layouts: dict[str, Assessment]
    """Each layout under the name that it was given by, the standard first."""

    def __repr__(self) -> str:
        ratios = ", ".join(f"{name!r} {each.ratio:.4f}" for name, each in self.layouts.items())
        return f"<Comparison {self._basis}: {ratios}>"

    def _repr_html_(self) -> str:
        pictures = (
            caption(name, f"has ratio {each.ratio:.4f} {self._basis}") + each.typing.picture()
            for name, each in self.layouts.items()
        )
        return notebook_html(*pictures, self.table().T.to_html(float_format="{:.4f}".format))

    @property
    def _basis(self) -> str:
        return f"on {self.corpus.name!r} under {self.model.name!r}"

    def fields(self) -> dict[str, Any]:
        """What `kbopt compare --json` prints."""
        layouts = {
            name: {
                "cost": each.cost,
                "ratio": each.ratio,
                **_times(each),
                "keyboard": each.keyboard,
                "left_out": list(each.evaluator.left_out),
                "metrics": each.metrics,
                "worst_pairs": {
                    metric: [{"pair": first + second, "value": value} for first, second, value in pairs]
                    for metric, pairs in each.worst_pairs.items()
                },
            }
            for name, each in self.layouts.items()
        }
        return {"model": self.model.name, "corpus": self.corpus.name, "layouts": layouts}

    def table(self) -> "pd.DataFrame":
        """One row a layout: its ratio, cost terms, metrics and typing time."""
        import pandas as pd

        rows = {
            name: {
                "ratio": each.ratio,
                **{f"cost_{term}": value for term, value in each.cost.items()},
                **each.metrics,
                **{f"{kind}_{part}": value for kind, parts in _times(each).items() for part, value in parts.items()},
            }
            for name, each in self.layouts.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("layout")


def _times(each: Assessment) -> dict[str, dict[str, float]]:
    """The typing time that means something on its device."""
    return {"grip_ms": each.typing.grip_times} if each.layout.is_phone else {"time_ratio": each.time_ratio._asdict()}


def compare(
    *layouts: Layout | Assessment | Source,
    corpus: Corpus | Source | None = None,
    model: Model | Source | None = None,
    standard: Layout | Source | None = None,
) -> Comparison:
    """Score layouts beside the standard, which is always included.

    The text and the model are by default those of the first result among them, or else `general` and `full`.
    """
    if result := next((each for each in layouts if isinstance(each, Assessment)), None):
        standard = standard or (None if isinstance(model, Model) else result.model.standard)
        corpus, model = corpus or result.corpus, model or result.model
    model = load_model(model or DEFAULT_MODEL, standard=standard)
    named = name_layouts(model, *(each.layout if isinstance(each, Assessment) else each for each in layouts))
    return compare_named(named, load_evaluator(corpus, model))


def name_layouts(model: Model, *layouts: Layout | Source) -> dict[str, Layout]:
    """The standard, and each layout under the name that it was given by. Namesakes that differ are numbered."""
    named: dict[str, Layout] = {}
    for source in (model.standard, *layouts):
        layout = model.layout(source)
        name = given = source.name if isinstance(source, Layout) else os.fspath(source)
        number = 1
        while named.setdefault(name, layout) != layout:
            number += 1
            name = f"{given} ({number})"
    return named


def compare_named(layouts: dict[str, Layout], evaluator: Evaluator) -> Comparison:
    assessed = {name: Assessment(layout, evaluator.fitted(layout)) for name, layout in layouts.items()}
    for each in assessed.values():
        _ = each.cost  # A layout that has none is refused here, and not when it is shown.
    return Comparison(evaluator.corpus, evaluator.model, assessed)
