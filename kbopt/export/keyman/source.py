"""Keyman, on any system: a positional keyboard source."""

from pathlib import PurePath

from kbopt.export.keyman.rules import KEYS as KEYS
from kbopt.export.keyman.rules import Rule, rules
from kbopt.export.language import is_right_to_left, language_name
from kbopt.export.names import identifier, title
from kbopt.export.parts import Step
from kbopt.keyboard.layout import Layout, Place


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
        *(['store(&KMW_RTL) "1"'] if is_right_to_left(layout) else []),
        "",
        "begin Unicode > use(main)",
        "",
        "group(main) using keys",
        "",
        *map(_line, rules(layout)),
    ]
    return "\n".join([*lines, ""]).encode()


def _line(rule: Rule) -> str:
    output = " ".join(f"U+{ord(char):04X}" for char in rule.text)
    return f"+ [{' '.join([*rule.modifiers, rule.key.name])}] > {output or 'nul'}"


def _keyboard_id(layout: Layout) -> str:
    return identifier(layout).replace("-", "_")


def install(layout: Layout, path: str) -> list[Step]:
    name, language = _keyboard_id(layout), language_name(layout)
    rename = [Step(f"Rename {path} to {name}.kmn, since Keyman knows a keyboard by its file's name.")]
    return [
        *(rename if PurePath(path).name != file_name(layout) else []),
        Step(
            f"Beside {name}.kmn, save this text as {name}.kps:",
            (
                "<Package><System><FileVersion>7.0</FileVersion></System>",
                f"<Info><Name>{name}</Name><Version>1.0</Version><Description>{language} layout</Description></Info>",
                f"<Files><File><Name>{name}.kmx</Name></File><File><Name>{name}.js</Name></File></Files>",
                f"<Keyboards><Keyboard><Name>{name}</Name><ID>{name}</ID><Version>1.0</Version>"
                f"<RTL>{is_right_to_left(layout)}</RTL>",
                f'<Languages><Language ID="{layout.language}">{language}</Language></Languages></Keyboard>'
                "</Keyboards></Package>",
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
