"""Reads the source files of Microsoft Keyboard Layout Creator."""

import re
from collections import defaultdict
from typing import NamedTuple

from kbopt.keyboard.foreign import OWN_ISO_KEY, Fault, from_outputs, typed
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.keys import ISO_KEY
from kbopt.keyboard.languages import UNKNOWN_LANGUAGE, standard_tag
from kbopt.keyboard.layout import Layout, Level, Place

# The scan code is the physical key. The virtual key is not: AZERTY has A where QWERTY has Q.
_KEYS = {codes.scan_code: key for key, codes in KEY_CODES.items()}
# A shift state is a sum of Shift 1, Ctrl 2 and Alt 4. AltGr is Ctrl+Alt.
SHIFT_STATES = {Level.PLAIN: 0, Level.SHIFT: 1, Level.CTRL_SHIFT: 3, Level.ALTGR: 6, Level.ALTGR_SHIFT: 7}
_LEVELS = {state: level for level, state in SHIFT_STATES.items()}
_HEADINGS = {
    "KBD", "COPYRIGHT", "COMPANY", "LOCALENAME", "LOCALEID", "VERSION", "ATTRIBUTES", "SHIFTSTATE", "LAYOUT",
    "LIGATURE", "DEADKEY", "KEYNAME", "KEYNAME_EXT", "KEYNAME_DEAD", "DESCRIPTIONS", "LANGUAGENAMES", "ENDKBD",
}  # fmt: skip
_ONE_LINE_HEADINGS = {"", "KBD", "COPYRIGHT", "COMPANY", "LOCALENAME", "LOCALEID", "VERSION"}
_CODE = re.compile("(0?[0-9a-fA-F]|10)?[0-9a-fA-F]{4}")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def parse_klc(text: str) -> Layout:
    name, sections = _sections(text)
    levels = [_LEVELS.get(_number(row.cells[0], 10, row.line, "a shift state")) for row in sections["SHIFTSTATE"]]
    ligatures = dict(map(_ligature, sections["LIGATURE"]))
    chars: dict[Place, str | None] = {}
    seen: dict[int, int] = {}
    for line, cells in sections["LAYOUT"]:
        if cells[0] == "-1":  # The Caps Lock characters of the row above.
            continue
        scan_code = _number(cells[0], 16, line, "a scan code")
        if not 3 < len(cells) <= 3 + len(levels):
            raise Fault(line, f"expected a scan code, a virtual key, a Caps flag and {len(levels)} characters; mend it")
        if seen.setdefault(scan_code, line) != line:
            raise Fault(line, f"line {seen[scan_code]} has the same scan code; remove one of them")
        key = _KEYS.get(scan_code)
        for column, (level, cell) in enumerate(zip(levels, cells[3:], strict=False)):
            if key and level:
                place = Place(key, level)
                is_dead = len(cell) > 1 and cell.endswith("@")
                chars[place] = None if is_dead else _output(cell, ligatures.get((cells[1], column)), place, line)
    # MSKLC fills the ISO key with these, so they are the author's only if no other key has them.
    others = {place: char for place, char in chars.items() if place.key != ISO_KEY}
    iso = [char for place, char in chars.items() if place.key == ISO_KEY and char != ""]
    is_filler = iso == ["\\", "|"] and set(iso) <= set(others.values()) and OWN_ISO_KEY not in text
    return from_outputs(name, others if is_filler else chars, _language(text) or UNKNOWN_LANGUAGE)


def _language(text: str) -> str | None:
    """MSKLC begins every layout with the locale en-US, and many authors leave it."""
    locale = re.search(r'^LOCALENAME\s+"(?!en-US)(.*?)"', text, re.MULTILINE)
    return standard_tag(locale[1]) if locale else None


def _sections(text: str) -> tuple[str, dict[str, list[_Row]]]:
    name, heading, sections = "", "", defaultdict[str, list[_Row]](list)
    for line, content in enumerate(text.removesuffix("\n").split("\n"), 1):
        # A semicolon starts a comment too, unless it stands alone between tabs, as a key's character.
        cells = re.findall("[^ \t]+", re.split(r"//|^[ \t]*;|;(?!\t|$)", content, maxsplit=1)[0])
        if not cells:
            continue
        if cells[0] in _HEADINGS:
            heading = cells[0]
        elif heading in _ONE_LINE_HEADINGS:
            raise Fault(line, f"{cells[0][:20]!r} is no KLC keyword; mend it, or save the file again from MSKLC")
        else:
            sections[heading].append(_Row(line, cells))
        if heading == "KBD" and (quoted := re.search('"(.*)"', content)):
            name = quoted[1]
        if heading == "ENDKBD":
            break
    else:
        raise Fault(line, "the file ends without ENDKBD; give the whole file")
    for needed in ("SHIFTSTATE", "LAYOUT"):
        if not sections[needed]:
            raise Fault(line, f"the file ends without a {needed} table; save it again from MSKLC")
    return name, sections


def _ligature(row: _Row) -> tuple[tuple[str, int], str]:
    if len(row.cells) < 3:
        raise Fault(row.line, "expected a virtual key, a column and characters; mend the ligature")
    virtual_key, column, *units = row.cells
    return (virtual_key, _number(column, 10, row.line, "a column")), _decode(units, row.line)


def _output(cell: str, ligature: str | None, place: Place, line: int) -> str:
    if cell == "-1":
        return ""
    if cell == "%%":
        if ligature is None:
            raise Fault(line, f"{place} has no line under LIGATURE; add one, or write -1")
        return typed(ligature, line)
    return typed(_decode([cell], line), line)


def _decode(cells: list[str], line: int) -> str:
    for cell in cells:
        if len(cell) > 1 and not _CODE.fullmatch(cell):
            raise Fault(line, f"{cell[:20]!r} is not a character; write its four hexadecimal digits")
    text = "".join(chr(int(cell, 16)) if len(cell) > 1 else cell for cell in cells)
    try:
        return text.encode("utf-16-be", "surrogatepass").decode("utf-16-be")
    except UnicodeDecodeError as error:
        raise Fault(line, "half of a surrogate pair is no character; write both halves as a ligature") from error


def _number(cell: str, base: int, line: int, meaning: str) -> int:
    try:
        return int(cell, base)
    except ValueError as error:
        raise Fault(line, f"{cell[:20]!r} is not {meaning}; mend it, or save the file again from MSKLC") from error
