"""Keyman: the source of a positional keyboard, on its own."""

from pathlib import PurePath

from kbopt.export.keyman.rules import KEYS as KEYS
from kbopt.export.keyman.rules import Rule, rules
from kbopt.export.language import is_right_to_left
from kbopt.export.names import keyman_id, title
from kbopt.export.parts import Step
from kbopt.keyboard.layout import Layout, Place

KEYBOARD_VERSION = "1.0"


def keyman_version(layout: Layout) -> int:
    """The oldest that can run it. A phone's keys are named by several code points."""
    return 15 if layout.is_phone else 10


def obstacle(place: Place, text: str) -> None:
    """The format holds every level, and words."""


def write(layout: Layout, touch_layout_file: str | None = None) -> bytes:
    stores = {
        "VERSION": f"{keyman_version(layout)}.0",
        "NAME": title(layout),
        "KEYBOARDVERSION": KEYBOARD_VERSION,
        "TARGETS": "any",
        "KMW_RTL": "1" if is_right_to_left(layout) else None,
        "LAYOUTFILE": touch_layout_file,
    }
    lines = [
        "c Written by kbopt.",
        *(f'store(&{store}) "{text}"' for store, text in stores.items() if text),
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
    return f"+ [{' '.join([*rule.modifiers, KEYS[rule.key]])}] > {output or 'nul'}"


def renaming(path: str, name: str) -> list[Step]:
    step = Step(
        f"Rename {path} to {name}, since Keyman knows a keyboard by its file's name.",
        persian=f"نام {path} را به {name} تغییر دهید، چون Keyman هر صفحه‌کلید را از نام فایلش می‌شناسد.",
    )
    return [] if PurePath(path).name == name else [step]


def install(layout: Layout, path: str) -> list[Step]:
    add = Step(
        "Add it to a Keyman project of your own. For a package that is ready to install, export in the kmp format.",
        persian="آن را به پروژهٔ Keyman خودتان بیفزایید. برای بسته‌ای که آمادهٔ نصب باشد، با قالب kmp خروجی بگیرید.",
    )
    return [*renaming(path, f"{keyman_id(layout)}.kmn"), add]


def removal(layout: Layout) -> list[Step]:
    return [
        Step(
            f'In Keyman\'s configuration, select "{title(layout)}" and uninstall it.',
            persian=f"در تنظیمات Keyman، «{title(layout)}» را انتخاب و حذف کنید.",
        )
    ]
