"""Windows: a source file for Microsoft Keyboard Layout Creator (MSKLC)."""

import base64
import codecs
from collections.abc import Iterator

from kbopt.export.names import fingerprint, identifier, title
from kbopt.export.parts import Step
from kbopt.keyboard.keys import ROWS, SPACE, cap_of
from kbopt.keyboard.layout import Layout, Level, Place

MAX_LIGATURE_UNITS = 4

_SCAN_CODES = {
    **{
        key: code
        for row, first in zip(ROWS, (0x01, 0x10, 0x1E, 0x2C, 0x39), strict=True)
        for code, key in enumerate(row, first)
    },
    "TLDE": 0x29,
    "BKSL": 0x2B,
}
# Shortcuts follow the virtual key, so it is always QWERTY's. For letters and digits that is the cap.
_VIRTUAL_KEYS = {
    "TLDE": "OEM_3", "AE11": "OEM_MINUS", "AE12": "OEM_PLUS", "AD11": "OEM_4", "AD12": "OEM_6", "BKSL": "OEM_5",
    "AC10": "OEM_1", "AC11": "OEM_7", "AB08": "OEM_COMMA", "AB09": "OEM_PERIOD", "AB10": "OEM_2", SPACE: "SPACE",
}  # fmt: skip
_SHIFT_STATES = {0: Level.PLAIN, 1: Level.SHIFT, 3: Level.CTRL_SHIFT, 6: Level.ALTGR, 7: Level.ALTGR_SHIFT}
_CTRL_STATE = 2
_CTRL_CHARS = {"AD11": "\x1b", "BKSL": "\x1c", "AD12": "\x1d", SPACE: " "}  # Windows derives Ctrl+A to Ctrl+Z itself.

# Menus show shortcuts by these names.
_KEY_NAMES = {
    0x01: "Esc", 0x0E: "Backspace", 0x0F: "Tab", 0x1C: "Enter", 0x1D: "Ctrl", 0x2A: "Shift", 0x36: "Right Shift",
    0x37: "Num *", 0x38: "Alt", 0x39: "Space", 0x3A: "Caps Lock", 0x45: "Pause", 0x46: "Scroll Lock",
    0x53: "Num Del", 0x54: "Sys Req", 0x57: "F11", 0x58: "F12",
    **{0x3A + number: f"F{number}" for number in range(1, 11)},
    **{code: f"Num {cap}" for code, cap in enumerate("789-456+1230", 0x47)},
}  # fmt: skip
_EXTENDED_KEY_NAMES = {
    0x1C: "Num Enter", 0x1D: "Right Ctrl", 0x35: "Num /", 0x37: "Prnt Scrn", 0x38: "Right Alt", 0x45: "Num Lock",
    0x46: "Break", 0x47: "Home", 0x48: "Up", 0x49: "Page Up", 0x4B: "Left", 0x4D: "Right", 0x4F: "End", 0x50: "Down",
    0x51: "Page Down", 0x52: "Insert", 0x53: "Delete", 0x5B: "Left Windows", 0x5C: "Right Windows", 0x5D: "Application",
}  # fmt: skip


def file_name(layout: Layout) -> str:
    return f"{identifier(layout)}.klc"


def obstacle(place: Place, text: str) -> str | None:
    if len(_units(text)) > MAX_LIGATURE_UNITS:
        return f"a Windows key types at most {MAX_LIGATURE_UNITS} UTF-16 units"
    if any("\uf000" <= char <= "\uf002" for char in text):
        return "Windows keeps this code for its own use in layouts"
    return None


def write(layout: Layout) -> bytes:
    levels = {Level.PLAIN, Level.SHIFT} | {place.level for place in layout.chars}
    states = sorted([_CTRL_STATE, *(state for state, level in _SHIFT_STATES.items() if level in levels)])
    rows, ligatures = _tables(layout, states)
    sections = {
        "ATTRIBUTES": ["ALTGR"] if levels & {Level.ALTGR, Level.ALTGR_SHIFT} else [],
        "SHIFTSTATE": [str(state) for state in states],
        "LAYOUT": rows,
        "LIGATURE": ligatures,
        "KEYNAME": list(_name_lines(_KEY_NAMES)),
        "KEYNAME_EXT": list(_name_lines(_EXTENDED_KEY_NAMES)),
        "DESCRIPTIONS": [f"0409\t{title(layout)}"],
        "LANGUAGENAMES": ["0409\tPersian (Iran)"],
    }
    paragraphs = [
        f'KBD\t{_driver_name(layout)}\t"{title(layout)}"',
        'COPYRIGHT\t"Written by kbopt"',
        'COMPANY\t"kbopt"',
        'LOCALENAME\t"fa-IR"',
        'LOCALEID\t"00000429"',
        "VERSION\t1.0",
        *("\n".join([heading, "", *lines]) for heading, lines in sections.items() if lines),
        "ENDKBD\n",
    ]
    return codecs.BOM_UTF16_LE + "\n\n".join(paragraphs).replace("\n", "\r\n").encode("utf-16-le")


def _tables(layout: Layout, states: list[int]) -> tuple[list[str], list[str]]:
    rows, ligatures = [], []
    for key, scan_code in sorted(_SCAN_CODES.items(), key=lambda item: item[1]):
        virtual_key, cells = _VIRTUAL_KEYS.get(key, cap_of(key)), []
        for column, state in enumerate(states):
            units = _units(_CTRL_CHARS.get(key, "") if state == _CTRL_STATE else layout.get(key, _SHIFT_STATES[state]))
            cells.append("%%" if len(units) > 1 else "".join(units) or "-1")
            if len(units) > 1:
                ligatures.append("\t".join([virtual_key, str(column), *units]))
        rows.append("\t".join([f"{scan_code:02x}", virtual_key, "0", *cells]))
    # The key beside left Shift and the keypad's point are no part of a layout, but would be dead without a row.
    for start in ("56\tOEM_102\t0\t005c\t007c", "53\tDECIMAL\t0\t002e\t002e"):
        rows.append(start + "\t-1" * (len(states) - 2))
    return rows, ligatures


def _units(text: str) -> list[str]:
    return text.encode("utf-16-be").hex(" ", 2).split()


def _name_lines(names: dict[int, str]) -> Iterator[str]:
    for code, name in sorted(names.items()):
        yield f'{code:02x}\t"{name}"' if " " in name else f"{code:02x}\t{name}"


def _driver_name(layout: Layout) -> str:
    """The name of the DLL, at most 8 characters: too few to tell `kbopt-full` from `kbopt-full-8` by their start."""
    return "fa" + base64.b32encode(fingerprint(layout)).decode().lower()[:6]


def install(layout: Layout, path: str) -> list[Step]:
    driver = _driver_name(layout)
    steps = [
        Step(f"In Microsoft Keyboard Layout Creator 1.4 (MSKLC), choose File > Load Source File and open {path}."),
        Step(f"Choose Project > Build DLL and Setup Package. It makes the folder {driver}, usually in Documents."),
    ]
    if any(place.key == SPACE and not text.isspace() for place, text in layout.chars.items()):
        steps.append(
            Step(
                "MSKLC may refuse or drop a half-space on the space bar. If so, put a space there and build without "
                f"saving. Then copy the exported file into that folder as {driver}.klc, and run there, in cmd:",
                (
                    r'set tool="%ProgramFiles(x86)%\Microsoft Keyboard Layout Creator 1.4\bin\i386\kbdutool.exe"',
                    *(
                        f"%tool% -u {option} {driver}.klc && move /y {driver}.dll {folder}"
                        for option, folder in (("-x", "i386"), ("-m", "amd64"), ("-o", "wow64"))
                    ),
                ),
            )
        )
    return [
        *steps,
        Step(f'Run setup.exe in that folder and sign in again. Keep English; Win+Space switches to "{title(layout)}".'),
    ]


def removal(layout: Layout) -> list[Step]:
    return [
        Step("In Settings > Time & language > Language, remove the keyboard from Persian's options."),
        Step(f'In Settings > Apps, uninstall "{title(layout)}".'),
    ]
