"""Linux: an XKB symbols file, for Wayland and X11."""

from kbopt.errors import InputError
from kbopt.export.caps_lock import has_capital
from kbopt.export.language import language_code, language_name
from kbopt.export.names import identifier, shell_path, title
from kbopt.export.parts import Step
from kbopt.export.qwerty import ISO_KEY, US, US_KEYS, is_latin
from kbopt.keyboard.keys import cap_of
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place

# The names in keycodes/evdev. XKB passes over any other in silence.
KEYS = {
    *US_KEYS, ISO_KEY, "AB11", "AC12", "AE13", "MUHE", "HENK", "HKTG", "HZTG", "KATA", "HIRA", "JPCM", "HNGL", "HJCV",
    "ESC", "TAB", "CAPS", "BKSP", "RTRN", "LFSH", "RTSH", "LCTL", "RCTL", "LALT", "RALT", "LWIN", "RWIN", "COMP",
    "MENU", "PRSC", "SCLK", "PAUS", "INS", "DELE", "HOME", "END", "PGUP", "PGDN", "UP", "DOWN", "LEFT", "RGHT",
    "MUTE", "POWR", "STOP", "AGAI", "PROP", "UNDO", "FRNT", "COPY", "OPEN", "PAST", "FIND", "CUT", "HELP", "LNFD",
    "NMLK", "KPDV", "KPMU", "KPSU", "KPAD", "KPEN", "KPDL", "KPEQ", "KPPT", *(f"KP{digit}" for digit in range(10)),
    *(f"FK{number:02}" for number in range(1, 25)),
    *(f"I{code}" for code in (*range(120, 203), *range(208, 256))),
}  # fmt: skip

# The first of these keys that types nothing is AltGr.
_ALTGR_SWITCHES = {"RALT": "ralt_switch", "RWIN": "rwin_switch", "RCTL": "switch", "CAPS": "caps_switch"}
_UNICODE_KEYSYMS = 0x1000000
# These have keysyms from before Unicode, which are what programs search a keymap for.
_OLD_KEYSYMS = {
    **{chr(code): code - 0x60 for code in (0x60C, 0x61B, 0x61F, *range(0x621, 0x63B), *range(0x640, 0x653))},
    "—": 0xAA9,
    "–": 0xAAA,
    "…": 0xAAE,
    "‘": 0xAD0,
    "’": 0xAD1,
    "“": 0xAD2,
    "”": 0xAD3,
    "•": 0xAE6,
    "€": 0x20AC,
}
_FOLDER = '"${XDG_CONFIG_HOME:-$HOME/.config}/xkb"'
_SET_FOLDER = f"xkb={_FOLDER}"
_LIST = '"$xkb/rules/evdev.xml"'


def file_name(layout: Layout) -> str:
    return f"{identifier(layout)}.xkb"


def obstacle(place: Place, text: str) -> str | None:
    if place.level is Level.CTRL_SHIFT:
        return "XKB leaves Ctrl to shortcuts"
    return "an XKB key types one character" if len(text) > 1 else None


def write(layout: Layout) -> bytes:
    lines = [
        "// Written by kbopt. The levels are plain, Shift, AltGr and AltGr+Shift.",
        "default partial alphanumeric_keys modifier_keys",
        'xkb_symbols "basic" {',
        f'    name[Group1] = "{title(layout)}";',
        "",
    ]
    for key in dict.fromkeys([*US_KEYS, *layout.keys]):
        keysyms = ", ".join(_keysym(layout, Place(key, level)) for level in MAIN_LEVELS)
        lines.append(f'    key <{key}> {{ type[Group1] = "{_type(layout, key)}", [ {keysyms} ] }};')
    return "\n".join([*lines, "", f'    include "level3({_ALTGR_SWITCHES[_altgr_key(layout)]})"', "};", ""]).encode()


def _type(layout: Layout, key: str) -> str:
    if not has_capital(layout, key):
        return "FOUR_LEVEL"
    return "FOUR_LEVEL_ALPHABETIC" if has_capital(layout, key, Level.ALTGR) else "FOUR_LEVEL_SEMIALPHABETIC"


def _keysym(layout: Layout, place: Place) -> str:
    char = layout.get(*place)
    if not char:
        return "VoidSymbol"  # NoSymbol would let another layout's character show through.
    # Programs find Ctrl+C in the user's Latin layout only if the key has no ASCII keysym here. A full stop that has
    # moved onto a letter's key thus gets its Unicode keysym, in digits, because the name U002E means the ASCII one.
    letter = US.get(*place)
    if char.isascii() and letter.islower() and char != letter and not is_latin(layout):
        return hex(_UNICODE_KEYSYMS + ord(char))
    return hex(_OLD_KEYSYMS[char]) if char in _OLD_KEYSYMS else f"U{ord(char):04X}"


def _altgr_key(layout: Layout) -> str:
    if free := [key for key in _ALTGR_SWITCHES if key not in layout.keys]:
        return free[0]
    raise InputError(f"The layout leaves XKB no key for AltGr; clear one of {', '.join(_ALTGR_SWITCHES)}.")


def install(layout: Layout, path: str) -> list[Step]:
    name, language, altgr = identifier(layout), language_name(layout), _altgr_key(layout)
    entry = (
        f"<layout><configItem><name>{name}</name><shortDescription>{language_code(layout)}</shortDescription>"
        f"<description>{language} ({name})</description></configItem></layout>"
    )
    return [
        Step(
            "Copy the file into your own XKB folder:",
            (_SET_FOLDER, 'mkdir -p "$xkb/symbols" "$xkb/rules"', f'cp {shell_path(path)} "$xkb/symbols/{name}"'),
        ),
        Step(
            f'On Wayland, list it from the same terminal and log in again. Then add "{language} ({name})" in the '
            "keyboard settings, and keep English there for passwords and shortcuts:",
            (
                f"[ -s {_LIST} ] || echo '<xkbConfigRegistry><layoutList></layoutList></xkbConfigRegistry>' > {_LIST}",
                rf"grep -q '<name>{name}<' {_LIST} || sed -i 's|<layoutList>|&\n{entry}\n|' {_LIST}",
            ),
        ),
        Step(
            "On X11, load it beside English until you log out. Left Alt+Shift switches between the two:",
            (
                f"setxkbmap -layout us,{name} -variant , -option grp:alt_shift_toggle -print"
                f' | xkbcomp -w 0 -I{_FOLDER} - "$DISPLAY"',
            ),
        ),
        *([Step(f"Right Alt types a character, so {cap_of(altgr)} is AltGr.")] if altgr != "RALT" else []),
    ]


def removal(layout: Layout) -> list[Step]:
    name = identifier(layout)
    return [
        Step("On Wayland, take it out of the keyboard settings. On X11, bring back your own layouts:", ("setxkbmap",)),
        Step(
            "Delete the file and its line in the list:",
            (
                _SET_FOLDER,
                f'rm "$xkb/symbols/{name}"',
                f"[ ! -e {_LIST} ] || sed -i '/^<layout><configItem><name>{name}</d' {_LIST}",
            ),
        ),
    ]
