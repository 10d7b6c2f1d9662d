"""What to draw on each key, for the heat maps and the sheet."""

from collections.abc import Mapping

from kbopt.cost.score import Typing
from kbopt.keyboard.characters import label
from kbopt.keyboard.keys import cap_of
from kbopt.keyboard.layout import Level
from kbopt.report.axes import ticks
from kbopt.report.numbers import Facts


def heat_maps(layouts: Mapping[str, Typing]) -> Facts:
    """The keys of each layout on its model's board, and the one scale, in percent, that they share."""
    busiest = max(max(typing.key_loads.values()) for typing in layouts.values())
    return {
        "scale": ticks(0, 100 * busiest, least_step=1, steps=8),
        "layouts": {name: _keys(typing) for name, typing in layouts.items()},
    }


def _keys(typing: Typing) -> list[Facts]:
    """`x` and `y` are a key's top left corner, in row heights from that of the whole keyboard."""
    layout, loads, keyboard = typing.layout, typing.key_loads, typing.model.keyboard
    lefts = {name: key.x - keyboard.width(name) / 2 for name, key in keyboard.keys.items()}
    left, top = min(lefts.values()), min(key.y for key in keyboard.keys.values())
    return [
        {
            "name": name,
            "x": lefts[name] - left,
            "y": key.y - top,
            "width": keyboard.width(name),
            "cap": cap_of(name),
            **{level.value: label(layout.get(name, level)) for level in Level},
            "long_presses": [label(char) for char in layout.long_presses.get(layout.get(name), ())],
            "hand": key.hand,
            "finger": key.finger,
            "home": name in keyboard.home,
            "load": 100 * loads.get(name, 0.0),
            "load_label": _percent(loads.get(name, 0.0)),
        }
        for name, key in keyboard.keys.items()
    ]


def _percent(share: float) -> str:
    if not share:
        return ""
    return "<0.1" if share < 0.0005 else f"{100 * share:.1f}"
