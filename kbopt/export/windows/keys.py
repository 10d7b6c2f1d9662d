"""How Windows numbers and names the keys."""

from typing import NamedTuple

from kbopt.export.qwerty import BOTTOM_ROW, HOME_ROW, NUMBER_ROW, TOP_ROW, US, US_KEYS
from kbopt.keyboard.keys import ISO_KEY, SPACE


class VirtualKey(NamedTuple):
    name: str
    code: int


SCAN_CODES = {
    **{
        key: code
        for row, first in ((NUMBER_ROW, 0x02), (TOP_ROW, 0x10), (HOME_ROW, 0x1E), (BOTTOM_ROW, 0x2C))
        for code, key in enumerate(row, first)
    },
    "TLDE": 0x29, "BKSL": 0x2B, SPACE: 0x39, ISO_KEY: 0x56, "AB11": 0x73, "HENK": 0x79, "MUHE": 0x7B, "AE13": 0x7D,
}  # fmt: skip
_NAMED = {
    "TLDE": ("OEM_3", 0xC0), "AE11": ("OEM_MINUS", 0xBD), "AE12": ("OEM_PLUS", 0xBB), "AD11": ("OEM_4", 0xDB),
    "AD12": ("OEM_6", 0xDD), "BKSL": ("OEM_5", 0xDC), "AC10": ("OEM_1", 0xBA), "AC11": ("OEM_7", 0xDE),
    "AB08": ("OEM_COMMA", 0xBC), "AB09": ("OEM_PERIOD", 0xBE), "AB10": ("OEM_2", 0xBF), SPACE: ("SPACE", 0x20),
    ISO_KEY: ("OEM_102", 0xE2), "AB11": ("ABNT_C1", 0xC1),
    # The US layout gives two of these no virtual key, so they take spare ones.
    "HENK": ("OEM_8", 0xDF), "MUHE": ("OEM_PA1", 0xEB), "AE13": ("OEM_AX", 0xE1),
}  # fmt: skip
VIRTUAL_KEYS = {
    **{key: VirtualKey(cap, ord(cap)) for key in US_KEYS if (cap := US.get(key).upper()).isalnum()},
    **{key: VirtualKey(*named) for key, named in _NAMED.items()},
}

# What menus call the keys in shortcuts, by scan code.
CAPTIONS = {
    0x01: "Esc", 0x0E: "Backspace", 0x0F: "Tab", 0x1C: "Enter", 0x1D: "Ctrl", 0x2A: "Shift", 0x36: "Right Shift",
    0x37: "Num *", 0x38: "Alt", 0x39: "Space", 0x3A: "Caps Lock", 0x45: "Pause", 0x46: "Scroll Lock",
    0x53: "Num Del", 0x54: "Sys Req",
    **{code: f"F{number}" for number, code in enumerate((*range(0x3B, 0x45), 0x57, 0x58, *range(0x7C, 0x88)), 1)},
    **{code: f"Num {cap}" for code, cap in enumerate("789-456+1230", 0x47)},
}  # fmt: skip
EXTENDED_CAPTIONS = {
    0x1C: "Num Enter", 0x1D: "Right Ctrl", 0x35: "Num /", 0x37: "Prnt Scrn", 0x38: "Right Alt", 0x45: "Num Lock",
    0x46: "Break", 0x47: "Home", 0x48: "Up", 0x49: "Page Up", 0x4B: "Left", 0x4D: "Right", 0x4F: "End", 0x50: "Down",
    0x51: "Page Down", 0x52: "Insert", 0x53: "Delete", 0x54: "<00>", 0x56: "Help", 0x5B: "Left Windows",
    0x5C: "Right Windows", 0x5D: "Application",
}  # fmt: skip
