"""Linux: an XKB symbols file, for Wayland and X11."""

import os
from collections.abc import Iterator

from kbopt.errors import InputError
from kbopt.export.caps_lock import has_capital
from kbopt.export.language import language_name
from kbopt.export.names import identifier, shell_path, title
from kbopt.export.parts import Step
from kbopt.export.qwerty import US, US_KEYS, is_latin
from kbopt.keyboard.keys import ISO_KEY, cap_of
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place

# The system's own symbols for these replace the plain level of the first layout in a user's list.
_MEDIA_KEYS = {
    "MUHE", "HENK", "HKTG", "KATA", "HIRA", "HNGL", "HJCV", "MUTE", "POWR", "STOP", "AGAI", "PROP", "UNDO", "FRNT",
    "COPY", "OPEN", "PAST", "FIND", "CUT", "HELP", "LNFD", "KPPT",
    *(f"FK{number}" for number in range(13, 25)),
    *(f"I{code}" for code in (*range(120, 203), *range(208, 256))),
}  # fmt: skip
# The names in keycodes/evdev. XKB passes over any other in silence.
KEYS = {
    *US_KEYS, *_MEDIA_KEYS, ISO_KEY, "AB11", "AC12", "AE13", "HZTG", "JPCM",
    "ESC", "TAB", "CAPS", "BKSP", "RTRN", "LFSH", "RTSH", "LCTL", "RCTL", "LALT", "RALT", "LWIN", "RWIN", "COMP",
    "MENU", "PRSC", "SCLK", "PAUS", "INS", "DELE", "HOME", "END", "PGUP", "PGDN", "UP", "DOWN", "LEFT", "RGHT",
    "NMLK", "KPDV", "KPMU", "KPSU", "KPAD", "KPEN", "KPDL", "KPEQ", *(f"KP{digit}" for digit in range(10)),
    *(f"FK{number:02}" for number in range(1, 13)),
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
_FOLDER = "${XDG_CONFIG_HOME:-$HOME/.config}/xkb"
# Every desktop lists a layout of this name, and leaves its file to the user.
_SYSTEM_CUSTOM = "/usr/share/X11/xkb/symbols/custom"
_CUSTOM = "A user-defined custom Layout"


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
    for key in dict.fromkeys([*US_KEYS, *layout.key_names]):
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
    if free := [key for key in _ALTGR_SWITCHES if key not in layout.key_names]:
        return free[0]
    raise InputError(f"The layout leaves XKB no key for AltGr; clear one of {', '.join(_ALTGR_SWITCHES)}.")


def install(layout: Layout, path: str) -> list[Step]:
    return [
        Step(
            f'On Wayland, copy it into your own XKB folder, log in again, and add "{_CUSTOM}" in the keyboard '
            "settings. To list it under its own name and language instead, use kbopt install.",
            (f'mkdir -p "{_FOLDER}/symbols"', f'cp -i {shell_path(path)} "{_FOLDER}/symbols/custom"'),
            persian=f"در Wayland، فایل را در پوشهٔ XKB خودتان کپی کنید، دوباره وارد شوید و در تنظیمات صفحه‌کلید "
            f"«{_CUSTOM}» را بیفزایید. برای اینکه با نام و زبان خودش فهرست شود، به‌جای این کار kbopt install را بزنید.",
        ),
        _as_root(
            "On X11, KDE before Plasma 6.1 and elementary OS",
            "در X11، در KDE پیش از Plasma 6.1 و در elementary OS",
            path,
        ),
        *_reminders(layout),
    ]


def choosing(layout: Layout, path: str) -> list[Step]:
    """The steps after `kbopt install`, which has put the file at `path`."""
    if os.environ.get("XDG_SESSION_TYPE") != "x11":
        return [
            Step(
                f'Log in again, and add "{listed_as(layout)}" in the keyboard settings.',
                persian=f"دوباره وارد شوید و در تنظیمات صفحه‌کلید «{listed_as(layout)}» را بیفزایید.",
            ),
            _as_root(
                "If they do not list it, as on KDE before Plasma 6.1 and elementary OS, or if you use X11",
                "اگر در فهرست نیست (مانند KDE پیش از Plasma 6.1 و elementary OS) یا با X11 کار می‌کنید",
                path,
            ),
            *_reminders(layout),
        ]
    load = (
        f"setxkbmap -layout us,{identifier(layout)} -variant , -option grp:alt_shift_toggle -print"
        f' | xkbcomp -w 0 -I"{_FOLDER}" - "$DISPLAY"'
    )
    return [
        Step(
            "X11 does not read that folder. To load the layout until you log out, with Alt+Shift to switch:",
            (load,),
            persian="آن پوشه در X11 خوانده نمی‌شود. این فرمان چیدمان را تا خروج از حساب بار می‌کند، و با Alt+Shift "
            "چیدمان عوض می‌شود:",
        ),
        _as_root("To keep it", "برای اینکه بماند", path),
        *_reminders(layout),
    ]


def listed_as(layout: Layout) -> str:
    return f"{language_name(layout)} ({identifier(layout)})"


def _as_root(when: str, persian: str, path: str) -> Step:
    return Step(
        f'{when}, copy it into the system\'s folder, log in again, and add "{_CUSTOM}" in the keyboard settings.',
        (f"sudo cp -i {shell_path(path)} {_SYSTEM_CUSTOM}",),
        persian=f"{persian}، فایل را در پوشهٔ سیستم کپی کنید، دوباره وارد شوید و در تنظیمات صفحه‌کلید «{_CUSTOM}» را "
        "بیفزایید.",
    )


def _reminders(layout: Layout) -> Iterator[Step]:
    if not is_latin(layout):
        yield Step(
            "Keep a Latin layout beside it, for passwords and shortcuts.",
            persian="برای گذرواژه‌ها و میان‌برها، یک چیدمان لاتین را هم نگه دارید.",
        )
    if keys := [key for key in layout.key_names if key in _MEDIA_KEYS and layout.get(key)]:
        yield Step(
            f"Put it after another layout in the list. In first place, {' and '.join(keys)} would not type.",
            persian=f"آن را در فهرست پس از چیدمانی دیگر بگذارید. اگر اول باشد، با {' و '.join(keys)} چیزی تایپ نمی‌شود.",
        )
    if (altgr := _altgr_key(layout)) != "RALT":
        yield Step(
            f"Right Alt types a character, so {cap_of(altgr)} is AltGr.",
            persian=f"کلید Alt راست نویسه‌ای تایپ می‌کند، پس {cap_of(altgr)} کار AltGr را می‌کند.",
        )


def removal(layout: Layout) -> list[Step]:
    own, system = (f'rm "{_FOLDER}/symbols/custom"',), (f"sudo rm {_SYSTEM_CUSTOM}",)
    return [
        Step("Take it out of the keyboard settings.", persian="چیدمان را از تنظیمات صفحه‌کلید بردارید."),
        Step("If you copied it into your own folder:", own, persian="اگر آن را در پوشهٔ خودتان کپی کرده‌اید:"),
        Step("If you copied it into the system's:", system, persian="اگر آن را در پوشهٔ سیستم کپی کرده‌اید:"),
    ]
