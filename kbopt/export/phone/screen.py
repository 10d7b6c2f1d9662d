"""A phone's layout with the screen that it is drawn on, which all of its formats share."""

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING

from kbopt.errors import InputError
from kbopt.export.parts import Step
from kbopt.files import Source
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.screen import Screen

if TYPE_CHECKING:
    from kbopt.cost.model import Model

UNTRIED = Step(
    "Type a few lines before you rely on it. This file was never tried on a phone.",
    persian="پیش از آنکه به آن تکیه کنید، چند خط تایپ کنید. این فایل هرگز روی گوشی آزموده نشده است.",
)


@dataclass(frozen=True)
class OnScreen(Layout):
    screen: Screen = field(kw_only=True)

    def offered(self, key: str) -> list[str]:
        """What a tap types, and then the long presses. An empty key offers nothing."""
        char = self.get(key)
        return [text for text in dict.fromkeys((char, *self.long_presses.get(char, ()))) if text]


def on_screen(layout: Layout, model: "Model | Source") -> OnScreen:
    from kbopt.cost.model import load_model  # Only phones wait for numpy.

    board = load_model(model).for_layout(layout).keyboard
    if stray := [key for key in layout.key_names if key not in board.keys]:
        raise InputError(f"{layout.name!r}: the screen has no key {stray[0]}; give the `model` that it was made for.")
    assert board.screen
    return OnScreen(**{each.name: getattr(layout, each.name) for each in fields(Layout)}, screen=board.screen)
