"""How often each key is pressed."""

from collections import defaultdict

from kbopt.cost.frequencies import frequencies
from kbopt.cost.model import Model
from kbopt.cost.score import strokes
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.picture import picture
from kbopt.text.counts import Counts


def key_loads(layout: Layout, counts: Counts, model: Model) -> dict[str, float]:
    """Each used key's share of the counted symbols, all its levels together."""
    text = frequencies(counts, model)
    loads: dict[str, float] = defaultdict(float)
    for stroke, share in zip(strokes(layout, text.symbols, model), text.singles, strict=True):
        loads[stroke.place.key] += float(share)
    return dict(loads)


def shaded_picture(layout: Layout, counts: Counts, model: Model) -> str:
    """For a notebook. The busiest key is the darkest."""
    loads = key_loads(layout, counts, model)
    busiest = max(loads.values())
    return picture(layout, model.keyboard, {key: load / busiest for key, load in loads.items()})
