"""Reads a Windows keyboard driver by following its pointers. It shares nothing with the writer, and so checks it."""

import struct
from itertools import count, takewhile

import pefile

from tests.export.layouts import places_of

NO_CHARACTER, LIGATURE = 0xF000, 0xF002
SHIFT, CTRL, ALT = 1, 2, 4
_BITS = {"Shift": SHIFT, "Ctrl": CTRL, "AltGr": CTRL | ALT}
_ROWS = {"AE": (0x02, 12), "AD": (0x10, 12), "AC": (0x1E, 11), "AB": (0x2C, 10)}
SCAN_CODES = {
    **{f"{row}{column + 1:02}": first + column for row, (first, size) in _ROWS.items() for column in range(size)},
    "TLDE": 0x29,
    "BKSL": 0x2B,
    "SPCE": 0x39,
    "LSGT": 0x56,
    "AB11": 0x73,
    "HENK": 0x79,
    "MUHE": 0x7B,
    "AE13": 0x7D,
}


def read_file(content, moved_by=0x7650000):
    """The driver as the kernel sees it: at another address, and only the section that holds its export."""
    file = pefile.PE(data=content)
    [export] = file.DIRECTORY_ENTRY_EXPORT.symbols
    assert (export.name, export.ordinal) == (b"KbdLayerDescriptor", 1)
    base, section = file.OPTIONAL_HEADER.ImageBase + moved_by, file.get_section_by_rva(export.address)
    file.relocate_image(base)
    start = base + section.VirtualAddress
    memory = file.get_memory_mapped_image()[section.VirtualAddress :][: section.Misc_VirtualSize]
    code = memory[export.address - section.VirtualAddress :]
    return Driver(memory, start, _returned(file.FILE_HEADER.Machine, code, base + export.address))


def typed_by(driver, layout):
    return {place: text for place in places_of(layout) if (text := driver.press(place.key, *place.level.modifiers))}


def _returned(machine, code, address):
    """What the export returns, from the few instructions that it may consist of."""
    if machine == 0x8664:  # lea rax, [rip + distance]; ret
        assert code[:3] + code[7:8] == bytes.fromhex("488d05c3")
        return address + 7 + int.from_bytes(code[3:7], "little", signed=True)
    if machine == 0x14C:  # mov eax, address; cdq; ret
        assert code[:1] + code[5:7] == bytes.fromhex("b899c3")
        return int.from_bytes(code[1:5], "little")
    first, second = struct.unpack_from("<2I", code)  # adr x0, distance; ret
    assert (machine, address % 4, first & 0x9F00001F, second) == (0xAA64, 0, 0x10000000, 0xD65F03C0)
    distance = (first >> 5 & 0x7FFFF) << 2 | first >> 29 & 3
    return address + distance - (distance >> 20 << 21)


class Driver:
    def __init__(self, memory, start, descriptor):
        self.memory, self.start = memory, start
        (modifiers, characters, self.dead_keys, names, extended_names, self.dead_key_names, scan_codes, size, e0, e1,
         self.flags, longest, stride, ligatures) = self.at(descriptor, "7QB7x2QI2B2xQ")  # fmt: skip
        modifier_keys, highest = self.at(modifiers, "QH")
        self.modifier_keys = self.rows(modifier_keys, "2B")
        self.columns = self.at(modifiers + 10, f"{highest + 1}B")
        self.characters = [
            (width, self.rows(rows, f"2B{width}H", step)) for rows, width, step in self.rows(characters, "Q2B6x")
        ]
        self.names, self.extended_names = (
            [(code, self.text(name)) for code, name in self.rows(table, "B7xQ")] for table in (names, extended_names)
        )
        self.virtual_keys = self.at(scan_codes, f"{size}H")
        self.e0, self.e1 = self.rows(e0, "BxH"), self.rows(e1, "BxH")
        self.ligatures = self.rows(ligatures, f"BxH{longest}H", stride) if ligatures else []

    def at(self, address, fields):
        assert address >= self.start
        assert address % (8 if "Q" in fields else 2 if "H" in fields else 1) == 0
        return struct.unpack_from(f"<{fields}", self.memory, address - self.start)

    def rows(self, address, fields, step=None):
        """An array that ends with a row whose first field is zero."""
        size = struct.calcsize(f"<{fields}")
        assert step in (None, size)
        return list(takewhile(lambda row: row[0], (self.at(address + size * index, fields) for index in count())))

    def text(self, address):
        return _decode(unit for (unit,) in self.rows(address, "H"))

    def virtual_key(self, key):
        return self.virtual_keys[SCAN_CODES[key]] & 0xFF

    def press(self, key, *modifiers):
        """Windows takes the first row of the virtual key, and lets Caps Lock invert Shift where the row asks for it."""
        virtual_key, held = self.virtual_key(key), sum(_BITS.get(name, 0) for name in modifiers)
        row = next((row for _, rows in self.characters for row in rows if row[0] == virtual_key), (virtual_key, 0))
        if "Caps" in modifiers and row[1] & {0: 1, CTRL | ALT: 4}.get(held & ~SHIFT, 0):
            held ^= SHIFT
        column = self.columns[held] if held < len(self.columns) else 15
        units = row[2:][column : column + 1]
        if units == (LIGATURE,):
            [units] = [each[2:] for each in self.ligatures if each[:2] == (virtual_key, column)]
        return _decode(takewhile(lambda unit: unit != NO_CHARACTER, units))


def _decode(units):
    return b"".join(unit.to_bytes(2) for unit in units).decode("utf-16-be")
