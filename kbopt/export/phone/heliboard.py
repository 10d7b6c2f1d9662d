"""HeliBoard: one key a line. For Persian the app adds the half-space, digits and punctuation, and drops Shift."""

from kbopt.export.language import language_name
from kbopt.export.parts import Step
from kbopt.export.phone.android import letter_rows, refusal
from kbopt.export.phone.screen import UNTRIED, OnScreen

_MOST = 20


def write(layout: OnScreen) -> bytes:
    rows = letter_rows(layout)
    if not all(key for row in rows for key in row):
        raise refusal(layout, "HeliBoard has no empty keys")
    if any(len(row) > _MOST or any(len(held) > _MOST for _, *held in row) for row in rows):
        raise refusal(layout, f"HeliBoard takes at most {_MOST} keys in a row, and {_MOST} long presses on a key")
    if len(rows[-1]) == 2:
        raise refusal(layout, "HeliBoard takes a third row of two keys for its comma and full stop")
    return "\n".join("".join(" ".join(key) + "\n" for key in row) for row in rows).encode()


def install(layout: OnScreen, path: str) -> list[Step]:
    language = language_name(layout)
    return [
        Step(
            f"Install HeliBoard, turn it on as a keyboard, and copy {path} to the phone.",
            persian=f"برنامهٔ HeliBoard را نصب و به‌عنوان صفحه‌کلید فعال کنید، و {path} را به گوشی ببرید.",
        ),
        Step(
            f"In its settings, open Languages & Layouts, turn {language} on and tap its name.",
            persian=f"در تنظیمات آن به Languages & Layouts بروید، {language} را روشن کنید و روی نامش بزنید.",
        ),
        Step(
            "Under Layout, press + and Load file. Choose the file, and save.",
            persian="در بخش Layout دکمهٔ + و سپس Load file را بزنید. فایل را برگزینید و ذخیره کنید.",
        ),
        UNTRIED,
    ]


def removal(layout: OnScreen) -> list[Step]:
    language = language_name(layout)
    return [
        Step(
            f"In Languages & Layouts > {language}, open the list under Layout, and press the bin beside it.",
            persian=f"در Languages & Layouts > {language} فهرست Layout را باز کنید و سطل کنار چیدمان را بزنید.",
        )
    ]
