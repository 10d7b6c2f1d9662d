"""Keyman, on any system: a positional keyboard source."""

from pathlib import PurePath

from kbopt.export.names import identifier, title
from kbopt.export.parts import Step
from kbopt.keyboard.keys import ROWS, SPACE, cap_of
from kbopt.keyboard.layout import Layout, Level, Place

_VIRTUAL_KEYS = {
    "TLDE": "BKQUOTE", "AE11": "HYPHEN", "AE12": "EQUAL", "AD11": "LBRKT", "AD12": "RBRKT", "BKSL": "BKSLASH",
    "AC10": "COLON", "AC11": "QUOTE", "AB08": "COMMA", "AB09": "PERIOD", "AB10": "SLASH", SPACE: "SPACE",
}  # fmt: skip
# The compiler warns when RALT, which names a side, is mixed with CTRL, which names none.
_MODIFIERS = {
    Level.PLAIN: ("",),
    Level.SHIFT: ("SHIFT ",),
    Level.ALTGR: ("RALT ",),
    Level.ALTGR_SHIFT: ("SHIFT RALT ",),
    Level.CTRL_SHIFT: ("SHIFT LCTRL ", "SHIFT RCTRL "),
}


def file_name(layout: Layout) -> str:
    return f"{_keyboard_id(layout)}.kmn"


def obstacle(place: Place, text: str) -> None:
    """The format holds every level, and words."""


def write(layout: Layout) -> bytes:
    lines = [
        "c Written by kbopt.",
        'store(&VERSION) "10.0"',
        f'store(&NAME) "{title(layout)}"',
        'store(&KEYBOARDVERSION) "1.0"',
        'store(&TARGETS) "any"',
        'store(&KMW_RTL) "1"',
        "",
        "begin Unicode > use(main)",
        "",
        "group(main) using keys",
    ]
    for row in ROWS:
        lines += ["", *(rule for key in row for level in Level for rule in _rules(layout, key, level))]
    return "\n".join([*lines, ""]).encode()


def _rules(layout: Layout, key: str, level: Level) -> list[str]:
    output = " ".join(f"U+{ord(char):04X}" for char in layout.get(key, level))
    # Without a rule a key passes through: right for shortcuts, but a plain or shifted key would type Latin.
    if not output and level not in (Level.PLAIN, Level.SHIFT):
        return []
    return [f"+ [{held}K_{_VIRTUAL_KEYS.get(key, cap_of(key))}] > {output or 'nul'}" for held in _MODIFIERS[level]]


def _keyboard_id(layout: Layout) -> str:
    return identifier(layout).replace("-", "_")


def install(layout: Layout, path: str) -> list[Step]:
    name = _keyboard_id(layout)
    rename = [Step(f"Rename {path} to {name}.kmn, since Keyman knows a keyboard by its file's name.")]
    return [
        *(rename if PurePath(path).name != file_name(layout) else []),
        Step(
            f"Beside {name}.kmn, save this text as {name}.kps:",
            (
                "<Package><System><FileVersion>7.0</FileVersion></System>",
                f"<Info><Name>{name}</Name><Version>1.0</Version><Description>Persian layout</Description></Info>",
                f"<Files><File><Name>{name}.kmx</Name></File><File><Name>{name}.js</Name></File></Files>",
                f"<Keyboards><Keyboard><Name>{name}</Name><ID>{name}</ID><Version>1.0</Version><RTL>True</RTL>",
                '<Languages><Language ID="fa">Persian</Language></Languages></Keyboard></Keyboards></Package>',
            ),
        ),
        Step(
            "In that folder, build both with Keyman's compiler, which needs Node.js:",
            (f"npx @keymanapp/kmc build {name}.kmn", f"npx @keymanapp/kmc build {name}.kps"),
        ),
        Step(f"Install Keyman from keyman.com and open {name}.kmp with it. Keep your English keyboard beside it."),
    ]


def removal(layout: Layout) -> list[Step]:
    return [Step(f"In Keyman's configuration, select {_keyboard_id(layout)} and uninstall it.")]
