"""Windows: a source file for Microsoft Keyboard Layout Creator (MSKLC)."""

import codecs
from collections.abc import Iterator
from dataclasses import replace

from kbopt.export.language import windows_language_name, windows_locale, windows_locale_tag
from kbopt.export.names import title
from kbopt.export.parts import Step
from kbopt.export.windows.captions import CAPTIONS, EXTENDED_CAPTIONS
from kbopt.export.windows.rows import driver_name, has_altgr, rows, shift_states, units
from kbopt.export.windows.rows import obstacle as obstacle_in_a_driver
from kbopt.keyboard.foreign import OWN_ISO_KEY
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.keys import ISO_KEY, SPACE
from kbopt.keyboard.layout import Layout, Level, Place

KEYS = KEY_CODES.keys() - {"AE13", "HENK", "MUHE"}  # MSKLC has no Japanese keys.


def obstacle(place: Place, text: str) -> str | None:
    if place.key == SPACE and not (len(text) == 1 and text.isspace()):
        return "MSKLC takes only white space on the space bar"
    return obstacle_in_a_driver(place, text)


def write(layout: Layout) -> bytes:
    # In the place of the half-space, Shift+Space types a space, as in MSKLC's own layouts.
    keys, ligatures = _tables(replace(layout, chars={Place(SPACE, Level.SHIFT): " ", **layout.chars}))
    sections = {
        "ATTRIBUTES": ["ALTGR"] if has_altgr(layout) else [],
        "SHIFTSTATE": [str(state) for state in shift_states(layout)],
        "LAYOUT": keys,
        "LIGATURE": ligatures,
        "KEYNAME": list(_name_lines(CAPTIONS)),
        "KEYNAME_EXT": list(_name_lines(EXTENDED_CAPTIONS)),
        "DESCRIPTIONS": [f"0409\t{title(layout)}"],
        "LANGUAGENAMES": [f"0409\t{windows_language_name(layout)}"],
    }
    paragraphs = [
        f'KBD\t{driver_name(layout)}\t"{title(layout)}"',
        'COPYRIGHT\t"Written by kbopt"',
        'COMPANY\t"kbopt"',
        f'LOCALENAME\t"{windows_locale_tag(layout)}"',
        f'LOCALEID\t"{windows_locale(layout):08x}"',
        "VERSION\t1.0",
        *([f"// {OWN_ISO_KEY}"] if ISO_KEY in layout.key_names else []),
        *("\n".join([heading, "", *lines]) for heading, lines in sections.items() if lines),
        "ENDKBD\n",
    ]
    return codecs.BOM_UTF16_LE + "\n\n".join(paragraphs).replace("\n", "\r\n").encode("utf-16-le")


def _tables(layout: Layout) -> tuple[list[str], list[str]]:
    keys, ligatures = [], []
    for row in rows(layout):
        cells = []
        for column, text in enumerate(row.texts):
            digits = [f"{unit:04x}" for unit in units(text)]
            cells.append("%%" if len(digits) > 1 else "".join(digits) or "-1")
            if len(digits) > 1:
                ligatures.append("\t".join([row.virtual_key_name, str(column), *digits]))
        keys.append("\t".join([f"{row.scan_code:02x}", row.virtual_key_name, str(row.caps), *cells]))
    return keys, ligatures


def _name_lines(names: dict[int, str]) -> Iterator[str]:
    for code, name in sorted(names.items()):
        yield f'{code:02x}\t"{name}"' if " " in name else f"{code:02x}\t{name}"


def install(layout: Layout, path: str) -> list[Step]:
    folder, name = driver_name(layout), title(layout)
    return [
        Step(
            f"In Microsoft Keyboard Layout Creator 1.4 (MSKLC), choose File > Load Source File and open {path}.",
            persian=f"در Microsoft Keyboard Layout Creator 1.4 گزینهٔ File > Load Source File را بزنید و {path} را باز "
            "کنید.",
        ),
        Step(
            f"Choose Project > Build DLL and Setup Package. It makes the folder {folder}, usually in Documents.",
            persian=f"گزینهٔ Project > Build DLL and Setup Package را بزنید. پوشهٔ {folder} ساخته می‌شود، معمولاً در "
            "Documents.",
        ),
        Step(
            f'Run setup.exe in that folder and sign in again. Keep English; Win+Space switches to "{name}".',
            persian="فایل setup.exe را در آن پوشه اجرا کنید و دوباره وارد شوید. انگلیسی را نگه دارید؛ با Win+Space به "
            f"«{name}» می‌روید.",
        ),
    ]


def removal(layout: Layout) -> list[Step]:
    name = title(layout)
    return [
        Step(
            "In Settings > Time & language > Language, remove the keyboard from its language's options.",
            persian="در Settings > Time & language > Language صفحه‌کلید را از گزینه‌های زبانش بردارید.",
        ),
        Step(f'In Settings > Apps, uninstall "{name}".', persian=f"در Settings > Apps برنامهٔ «{name}» را حذف کنید."),
    ]
