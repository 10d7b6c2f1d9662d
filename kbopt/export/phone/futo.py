"""FUTO Keyboard: YAML, as in its LayoutSpec.md. The app adds the digits and punctuation of the language."""

from dataclasses import replace

from kbopt.export.language import language_code
from kbopt.export.names import title
from kbopt.export.parts import Step
from kbopt.export.phone.android import JOINED_HEH, letter_rows
from kbopt.export.phone.screen import UNTRIED, OnScreen

_MENU = "Developer Settings > Custom layouts"


def write(layout: OnScreen) -> bytes:
    # The app's own Persian has this long press too.
    held = {"ه": (*layout.long_presses.get("ه", ()), JOINED_HEH)} if layout.speaks("fa") else {}
    lines = [
        f"name: {_quoted(title(layout))}",
        f"languages: {_quoted(language_code(layout))}",
        f"useZWNJKey: {'true' if layout.get('ZWNJ') else 'false'}",
        f"minimumFunctionalKeyWidth: {layout.screen.backspace:.3f}",
        "rows:",
    ]
    for row in letter_rows(replace(layout, long_presses={**layout.long_presses, **held})):
        lines += ["  - letters:", *(f"    - [{', '.join(map(_quoted, key))}]" if key else "    - $gap" for key in row)]
    if not any(char.islower() for char in layout.chars.values()):
        lines.append("    - $delete")  # The app adds Shift unless a row names Backspace.
    return "\n".join([*lines, ""]).encode()


def _quoted(text: str) -> str:
    return '"' + "".join(c if c.isprintable() and c not in '"\\' else f"\\U{ord(c):08X}" for c in text) + '"'


def install(layout: OnScreen, path: str) -> list[Step]:
    code = language_code(layout)
    return [
        Step(
            "Install FUTO Keyboard, and turn it on as a keyboard. In its Help & Feedback, tap the version code until "
            "Developer Settings is turned on.",
            persian="برنامهٔ FUTO Keyboard را نصب و به‌عنوان صفحه‌کلید فعال کنید. در Help & Feedback آن‌قدر روی شمارهٔ "
            "نسخه بزنید تا Developer Settings فعال شود.",
        ),
        Step(
            f"In {_MENU}, choose Create new layout. Set Language to {code}.",
            persian=f"در {_MENU} گزینهٔ Create new layout را بزنید. در Language بنویسید {code}.",
        ),
        Step(
            f"Paste all of {path} in the place of the text under Layout YAML, and press Save.",
            persian=f"همهٔ متن {path} را به‌جای متن زیر Layout YAML بچسبانید و Save را بزنید.",
        ),
        UNTRIED,
    ]


def removal(layout: OnScreen) -> list[Step]:
    return [Step(f"In {_MENU}, open it and press Delete.", persian=f"در {_MENU} آن را باز کنید و Delete را بزنید.")]
