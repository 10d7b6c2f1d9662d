"""The tables of a keyboard driver, KBDTABLES, with what MSKLC puts in them beside the layout's own keys.

Pointers have 8 bytes in all three drivers: the 32-bit one, too, is read by a 64-bit kernel.
"""

from ctypes import c_uint8, c_uint16, c_uint32, sizeof

from kbopt.export.structures import Structure, structure
from kbopt.export.windows.captions import CAPTIONS, EXTENDED_CAPTIONS
from kbopt.export.windows.rows import Row, has_altgr, rows, shift_states, units
from kbopt.export.windows.section import ADDRESS, Pointer, Section
from kbopt.keyboard.layout import Layout

_VERSION, _RIGHT_ALT_IS_ALTGR = 0x10000, 0x1
_NO_KEY, _NO_COLUMN, _NO_CHARACTER, _LIGATURE = 0xFF, 0xF, 0xF000, 0xF002
_EXTENDED, _MULTIPLE, _SPECIAL, _KEYPAD = 0x100, 0x200, 0x400, 0x800

_MODIFIER_BITS = {0x10: 1, 0x11: 2, 0x12: 4}  # Shift, Ctrl, Alt
# By virtual key, what it types plain, with Shift and with Ctrl.
_COMMAND_KEYS = {0x08: "\b\b\x7f", 0x1B: "\x1b\x1b\x1b", 0x0D: "\r\r\n", 0x03: "\x03\x03\x03"}
_TAB_AND_OPERATORS = {0x09: "\t\t", 0x6B: "++", 0x6F: "//", 0x6A: "**", 0x6D: "--"}
_KEYPAD_DIGITS = dict(enumerate("0123456789", 0x60))

# Virtual keys by scan code.
_SCAN_CODE_COUNT = 0x7F
_KEYPAD_MOVES = {
    0x47: 0x24, 0x48: 0x26, 0x49: 0x21, 0x4B: 0x25, 0x4D: 0x27,  # Home, Up, Page Up, Left, Right
    0x4F: 0x23, 0x50: 0x28, 0x51: 0x22, 0x52: 0x2D, 0x53: 0x2E,  # End, Down, Page Down, Insert, Delete
}  # fmt: skip
_OTHER_KEYS = {
    0x01: 0x1B, 0x0E: 0x08, 0x0F: 0x09, 0x1C: 0x0D, 0x3A: 0x14,  # Esc, Backspace, Tab, Enter, Caps Lock
    0x1D: 0xA2, 0x2A: 0xA0, 0x38: 0xA4, 0x36: 0xA1 | _EXTENDED,  # Left Ctrl, Shift and Alt; right Shift
    0x45: 0x90 | _EXTENDED | _MULTIPLE, 0x46: 0x91 | _MULTIPLE, 0x54: 0x2C,  # Num Lock, Scroll Lock, Print Screen
    0x37: 0x6A | _MULTIPLE, 0x4A: 0x6D, 0x4E: 0x6B, 0x59: 0x0C,  # The keypad's *, -, + and Clear
    **{code: key | _SPECIAL | _KEYPAD for code, key in (_KEYPAD_MOVES | {0x4C: 0x0C}).items()},
    # F1 to F24.
    **{code: key for key, code in enumerate((*range(0x3B, 0x45), 0x57, 0x58, *range(0x64, 0x6F), 0x76), 0x70)},
    # Keys that few makers have.
    0x5A: 0xEE, 0x5B: 0xF1, 0x5C: 0xEA, 0x5D: 0xF9, 0x5E: 0xF5, 0x5F: 0xF3, 0x62: 0xFB, 0x63: 0x2F,
    0x6F: 0xED, 0x71: 0xE9, 0x73: 0xC1, 0x7B: 0xEB, 0x7C: 0x09, 0x7E: 0xC2,
}  # fmt: skip
_KEYS_AFTER_E0 = {
    0x10: 0xB1, 0x19: 0xB0, 0x1D: 0xA3,  # Previous and next track, right Ctrl
    0x20: 0xAD, 0x21: 0xB7, 0x22: 0xB3, 0x24: 0xB2, 0x2E: 0xAE, 0x30: 0xAF, 0x32: 0xAC,  # Media
    0x35: 0x6F, 0x37: 0x2C, 0x38: 0xA5,  # The keypad's /, Print Screen, right Alt
    **_KEYPAD_MOVES,
    0x5B: 0x5B, 0x5C: 0x5C, 0x5D: 0x5D, 0x5F: 0x5F,  # The Windows keys, Menu, Sleep
    0x65: 0xAA, 0x66: 0xAB, 0x67: 0xA8, 0x68: 0xA9, 0x69: 0xA7, 0x6A: 0xA6,  # Browser
    0x6B: 0xB6, 0x6C: 0xB4, 0x6D: 0xB5,  # Programs
    0x1C: 0x0D, 0x46: 0x03,  # The keypad's Enter, Break
}  # fmt: skip
_KEYS_AFTER_E1 = {0x1D: 0x13}  # Pause


_Tables = structure(
    modifiers=ADDRESS,
    characters=ADDRESS,
    dead_keys=ADDRESS,
    captions=ADDRESS,
    extended_captions=ADDRESS,
    dead_key_captions=ADDRESS,
    virtual_keys=ADDRESS,
    scan_code_count=c_uint8,
    keys_after_e0=ADDRESS,
    keys_after_e1=ADDRESS,
    flags=c_uint32,
    longest_ligature=c_uint8,
    ligature_size=c_uint8,
    ligatures=ADDRESS,
    keyboard_type=c_uint32,
    keyboard_subtype=c_uint32,
)
_Key = structure(scan_code=c_uint8, virtual_key=c_uint16)
_Caption = structure(scan_code=c_uint8, text=ADDRESS)
_Modifier = structure(virtual_key=c_uint8, bit=c_uint8)
_CharacterTable = structure(rows=ADDRESS, column_count=c_uint8, row_size=c_uint8)


def add_tables(section: Section, layout: Layout) -> Pointer:
    own = rows(layout)
    keys = _OTHER_KEYS | {row.scan_code: row.virtual_key for row in own if row.scan_code not in _KEYPAD_MOVES}
    tables = _Tables(
        modifiers=_modifiers(section, shift_states(layout)),
        characters=_characters(section, own),
        captions=_captions(section, CAPTIONS),
        extended_captions=_captions(section, EXTENDED_CAPTIONS),
        virtual_keys=section.add(b"".join(keys.get(n, _NO_KEY).to_bytes(2, "little") for n in range(_SCAN_CODE_COUNT))),
        scan_code_count=_SCAN_CODE_COUNT,
        keys_after_e0=section.add_table([_Key(code, key | _EXTENDED) for code, key in _KEYS_AFTER_E0.items()]),
        keys_after_e1=section.add_table([_Key(code, key) for code, key in _KEYS_AFTER_E1.items()]),
        flags=_VERSION | (_RIGHT_ALT_IS_ALTGR if has_altgr(layout) else 0),
        **_ligatures(section, own),
    )
    return section.add_records(tables)


def _modifiers(section: Section, states: list[int]) -> Pointer:
    columns = tuple(states.index(state) if state in states else _NO_COLUMN for state in range(max(states) + 1))
    bits = section.add_table([_Modifier(key, bit) for key, bit in _MODIFIER_BITS.items()])
    record = structure(bits=ADDRESS, highest_state=c_uint16, columns=c_uint8 * len(columns))
    return section.add_records(record(bits, max(states), columns))


def _characters(section: Section, own: list[Row]) -> Pointer:
    def fixed(keys: dict[int, str]) -> list[list[int]]:
        return [[key, 0, *map(ord, chars)] for key, chars in keys.items()]

    def cell(text: str) -> int:
        return _LIGATURE if len(units(text)) > 1 else ord(text) if text else _NO_CHARACTER

    def entry(table: list[list[int]]) -> Structure:
        width = len(table[0]) - 2
        record = structure(virtual_key=c_uint8, caps=c_uint8, cells=c_uint16 * width)
        records = [record(key, caps, tuple(cells)) for key, caps, *cells in table]
        return _CharacterTable(section.add_table(records), width, sizeof(record))

    layout = [[row.virtual_key, row.caps, *map(cell, row.texts)] for row in own]
    # The keypad comes last, so that a search for the key of a digit finds the number row's.
    tables = fixed(_COMMAND_KEYS), layout, fixed(_TAB_AND_OPERATORS), fixed(_KEYPAD_DIGITS)
    return section.add_table([entry(table) for table in tables])


def _captions(section: Section, captions: dict[int, str]) -> Pointer:
    texts = {code: f"{caption}\0".encode("utf-16-le") for code, caption in sorted(captions.items())}
    return section.add_table([_Caption(code, section.add(text)) for code, text in texts.items()])


def _ligatures(section: Section, own: list[Row]) -> dict[str, int]:
    """Their fields of `_Tables`."""
    cells = {(row.virtual_key, column): units(text) for row in own for column, text in enumerate(row.texts)}
    if not (words := {place: word for place, word in cells.items() if len(word) > 1}):
        return {}
    longest = max(map(len, words.values()))
    record = structure(virtual_key=c_uint8, column=c_uint16, units=c_uint16 * longest)
    table = [record(*place, (*word, *[_NO_CHARACTER] * (longest - len(word)))) for place, word in words.items()]
    return {"longest_ligature": longest, "ligature_size": sizeof(record), "ligatures": section.add_table(table)}
