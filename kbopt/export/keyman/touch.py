"""The keyboard that Keyman draws on a phone or a tablet."""

from kbopt.export.keyman import phone
from kbopt.export.keyman.phone import Fields, backspace, command
from kbopt.export.keyman.rules import KEYS
from kbopt.export.phone.screen import OnScreen
from kbopt.export.qwerty import BOTTOM_ROW, HOME_ROW, NUMBER_ROW, TOP_ROW
from kbopt.keyboard.characters import label
from kbopt.keyboard.keys import ISO_KEY, SPACE
from kbopt.keyboard.layout import Layout, Level

_LAYERS = {
    Level.PLAIN: "default",
    Level.SHIFT: "shift",
    Level.ALTGR: "rightalt",
    Level.ALTGR_SHIFT: "rightalt-shift",
    Level.CTRL_SHIFT: "leftctrl-shift",
}
_HELD_COMMAND = "2"
_KEY_WIDTH, _ROW_WIDTH = 100, 12


def touch_layout(layout: Layout) -> Fields:
    """A desktop's layout gets a plain layer and a Shift layer. A long press on a key offers its other levels."""
    if isinstance(layout, OnScreen):
        layers = phone.layers(layout)
    else:
        layers = [{"id": _LAYERS[level], "row": _rows(layout, level)} for level in (Level.PLAIN, Level.SHIFT)]
    return {device: {"displayUnderlying": False, "layer": layers} for device in ("phone", "tablet")}


def _rows(layout: Layout, level: Level) -> list[Fields]:
    def keys(*names: str) -> list[Fields]:
        return [_key(layout, name, level) for name in names if any(layout.get(name, each) for each in Level)]

    is_shifted = level is Level.SHIFT
    shift = command("K_SHIFT", "*Shift*") | {"nextlayer": _LAYERS[Level.PLAIN if is_shifted else Level.SHIFT]}
    if is_shifted:
        shift["sp"] = _HELD_COMMAND
    # What Shift+Space types, as a rule the half-space, is wanted too often to lie behind Shift.
    extra = [_cap(layout, SPACE, Level.SHIFT)] if layout.get(SPACE, Level.SHIFT).strip(" ") else []
    left, enter = [command("K_LOPT", "*Menu*"), *keys("TLDE", ISO_KEY, "AB11"), *extra], command("K_ENTER", "*Enter*")
    space = _key(layout, SPACE, level) | {"width": str(_KEY_WIDTH * (_ROW_WIDTH - len(left) - 1))}
    rows = [
        keys(*NUMBER_ROW),
        keys(*TOP_ROW),
        keys(*HOME_ROW, "BKSL"),
        [shift, *keys(*BOTTOM_ROW), backspace(layout)],
        [*left, space, enter],
    ]
    return [{"id": str(number), "key": row} for number, row in enumerate(filter(None, rows), 1)]


def _key(layout: Layout, key: str, level: Level) -> Fields:
    others = [_cap(layout, key, other) for other in list(Level)[2:] if layout.get(key, other)]
    return _cap(layout, key, level) | ({"sk": others} if others else {})


def _cap(layout: Layout, key: str, level: Level) -> Fields:
    """It types by the rule of its key and level. As on any phone, Shift lasts for one key."""
    text = layout.get(key, level)
    shown = {"text": label(text)} if text.strip(" ") else {}
    return {"id": KEYS[key], **shown, "layer": _LAYERS[level], "nextlayer": _LAYERS[Level.PLAIN]}
