"""What Keyman's compiler makes of the rules: a .kmx for computers, and a script for phones and the web.

A layout's rules have no context, so both are little more than a table. Writing them here spares users the compiler.
"""

import json
import struct
import zlib
from functools import reduce
from operator import or_

from kbopt.export.keyman.rules import Rule, rules
from kbopt.export.keyman.source import KEYBOARD_VERSION, KEYMAN_VERSION, keyboard_id
from kbopt.export.keyman.touch import touch_layout
from kbopt.export.language import is_right_to_left
from kbopt.export.names import title
from kbopt.keyboard.layout import Layout

_IS_VIRTUAL_KEY = 0x4000
_MODIFIER_BITS = {"LCTRL": 0x1, "RCTRL": 0x2, "RALT": 0x8, "SHIFT": 0x10, "CAPS": 0x100, "NCAPS": 0x200}
_FILE_VERSION = 0x0A00
_NAME, _VERSION, _RIGHT_TO_LEFT, _KEYBOARD_VERSION, _TARGETS = 7, 8, 25, 36, 38
_NOTHING = "\uffff\x04"
_HEADER, _STORE, _GROUP, _RULE = map(struct.Struct, ("<4s13I8x", "<III", "<6I", "<HxxIIII"))


def kmx(layout: Layout) -> bytes:
    """A header, the stores, one group and its rules. The texts follow, and all is found by offsets."""
    stores = {_VERSION: KEYMAN_VERSION, _NAME: title(layout), _KEYBOARD_VERSION: KEYBOARD_VERSION, _TARGETS: "any"}
    stores |= {_RIGHT_TO_LEFT: "1"} if is_right_to_left(layout) else {}
    table = list(rules(layout))
    group_at = _HEADER.size + _STORE.size * len(stores)
    rules_at = group_at + _GROUP.size
    texts_at, texts = rules_at + _RULE.size * len(table), bytearray()

    def add(text: str) -> int:
        offset = texts_at + len(texts)
        texts.extend(f"{text}\0".encode("utf-16-le"))
        return offset

    def header(checksum: int) -> bytes:
        # Registered, and one group, at which Unicode typing begins.
        return _HEADER.pack(
            b"KXTS", _FILE_VERSION, checksum, 0, 1, 0, len(stores), 1, _HEADER.size, group_at, 2**32 - 1, 0, 0, 0
        )

    body = b"".join(
        [
            *(_STORE.pack(store, 0, add(text)) for store, text in stores.items()),
            _GROUP.pack(0, rules_at, 0, 0, len(table), True),
            *(_RULE.pack(rule.key.code, 0, _bits(rule), add(rule.text or _NOTHING), add("")) for rule in table),
            texts,
        ]
    )
    return header(zlib.crc32(header(0) + body) ^ 0xFFFFFFFF) + body


def script(layout: Layout) -> bytes:
    name, table = f"Keyboard_{keyboard_id(layout)}", list(rules(layout))
    fields = {
        "KI": name,
        "KN": title(layout),
        "KMINVER": KEYMAN_VERSION,
        "KBVER": KEYBOARD_VERSION,
        "KV": None,  # No picture of a physical keyboard,
        "KDU": 0,  # no QWERTY caps beside the layout's,
        "KH": "",  # no help,
        "KM": 0,  # and keys by position.
        "KMBM": reduce(or_, map(_bits, table)) & ~_IS_VIRTUAL_KEY,
        **({"KRTL": 1} if is_right_to_left(layout) else {}),
        **({"KS": 1} if any(char > "\uffff" for rule in table for char in rule.text) else {}),
        "KVKL": touch_layout(layout),
    }
    lines = [
        "// Written by kbopt.",
        f"KeymanWeb.KR(new {name}());",
        f"function {name}() {{",
        *(f"  this.{field}={json.dumps(value)};" for field, value in fields.items()),
        f"  var rules = {json.dumps([[_bits(rule), rule.key.code, rule.text] for rule in table])};",
        "  this.gs = function (target, event) {",
        "    for (var i = 0; i < rules.length; i++) {",
        "      if (KeymanWeb.KKM(event, rules[i][0], rules[i][1])) {",
        "        KeymanWeb.KDC(0, target);",
        "        if (rules[i][2]) KeymanWeb.KO(-1, target, rules[i][2]);",
        "        return 1;",
        "      }",
        "    }",
        "    return 0;",
        "  };",
        "}",
    ]
    return "\n".join([*lines, ""]).encode()


def _bits(rule: Rule) -> int:
    return _IS_VIRTUAL_KEY + sum(_MODIFIER_BITS[modifier] for modifier in rule.modifiers)
