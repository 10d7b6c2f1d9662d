"""Linux: an XKB symbols file, for Wayland and X11."""

from kbopt.export.names import identifier, shell_path, title
from kbopt.export.parts import Step
from kbopt.export.qwerty import US
from kbopt.keyboard.keys import ROWS
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place

_UNICODE_KEYSYMS = 0x1000000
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
        '    key.type[Group1] = "FOUR_LEVEL";',
        "",
    ]
    for row in ROWS:
        for key in row:
            keysyms = ", ".join(_keysym(layout, Place(key, level)) for level in MAIN_LEVELS)
            lines.append(f"    key <{key}> {{ [ {keysyms} ] }};")
        lines.append("")
    return "\n".join([*lines, '    include "level3(ralt_switch)"', "};", ""]).encode()


def _keysym(layout: Layout, place: Place) -> str:
    char = layout.get(*place)
    if not char:
        return "VoidSymbol"  # NoSymbol would let another layout's character show through.
    # Programs find Ctrl+C in the user's Latin layout only if the key has no ASCII keysym here. A full stop that has
    # moved onto C is therefore given its Unicode keysym, in digits, because the name U002E means the ASCII one.
    if char.isascii() and US.chars.get(place, char) != char:
        return hex(_UNICODE_KEYSYMS + ord(char))
    return f"U{ord(char):04X}"


def install(layout: Layout, path: str) -> list[Step]:
    name = identifier(layout)
    entry = (
        f"<layout><configItem><name>{name}</name><shortDescription>fa</shortDescription>"
        f"<description>Persian ({name})</description></configItem></layout>"
    )
    return [
        Step(
            "Copy the file into your own XKB folder:",
            (_SET_FOLDER, 'mkdir -p "$xkb/symbols" "$xkb/rules"', f'cp {shell_path(path)} "$xkb/symbols/{name}"'),
        ),
        Step(
            f'On Wayland, list it from the same terminal and log in again. Then add "Persian ({name})" in the '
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
