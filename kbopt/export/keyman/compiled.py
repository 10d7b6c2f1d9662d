"""What Keyman's compiler makes of the rules: a .kmx for computers, and a script for phones and the web.

A layout's rules have no context, so both are little more than a table. Writing them here spares users the compiler.
"""

import json
import zlib
from ctypes import c_char, c_int32, c_uint16, c_uint32, sizeof
from functools import reduce
from operator import or_

from kbopt.export.keyman.rules import Rule, rules
from kbopt.export.keyman.source import KEYBOARD_VERSION, keyman_version
from kbopt.export.keyman.touch import touch_layout
from kbopt.export.language import is_right_to_left
from kbopt.export.names import keyman_id, title
from kbopt.export.structures import structure
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.layout import Layout

_IS_VIRTUAL_KEY = 0x4000
_MODIFIER_BITS = {"LCTRL": 0x1, "RCTRL": 0x2, "RALT": 0x8, "SHIFT": 0x10, "CAPS": 0x100, "NCAPS": 0x200}
_NAME, _VERSION, _RIGHT_TO_LEFT, _KEYBOARD_VERSION, _TARGETS = 7, 8, 25, 36, 38
_NOTHING = "\uffff\x04"
_NO_GROUP = -1

_Header = structure(
    signature=c_char * 4,
    file_version=c_uint32,
    checksum=c_uint32,
    windows_id=c_uint32,
    is_registered=c_uint32,
    version=c_uint32,
    stores=c_uint32,
    groups=c_uint32,
    stores_at=c_uint32,
    groups_at=c_uint32,
    first_ansi_group=c_int32,
    first_unicode_group=c_int32,
    flags=c_uint32,
    hot_key=c_uint32,
    icon_at=c_uint32,
    icon_size=c_uint32,
)

_Store = structure(id=c_uint32, name_at=c_uint32, text_at=c_uint32)

_Group = structure(
    name_at=c_uint32,
    rules_at=c_uint32,
    on_match_at=c_uint32,
    on_no_match_at=c_uint32,
    rules=c_uint32,
    uses_keys=c_uint32,
)

_Rule = structure(
    key=c_uint16,
    padding=c_uint16,
    line=c_uint32,
    modifiers=c_uint32,
    output_at=c_uint32,
    context_at=c_uint32,
)


def kmx(layout: Layout) -> bytes:
    """A header, the stores, one group and its rules. The texts follow, and all is found by offsets."""
    version = keyman_version(layout)
    stores = {_VERSION: f"{version}.0", _NAME: title(layout), _KEYBOARD_VERSION: KEYBOARD_VERSION, _TARGETS: "any"}
    stores |= {_RIGHT_TO_LEFT: "1"} if is_right_to_left(layout) else {}
    table = list(rules(layout))
    group_at = sizeof(_Header) + sizeof(_Store) * len(stores)
    rules_at = group_at + sizeof(_Group)
    texts_at, texts = rules_at + sizeof(_Rule) * len(table), bytearray()

    def add(text: str) -> int:
        offset = texts_at + len(texts)
        texts.extend(f"{text}\0".encode("utf-16-le"))
        return offset

    header = _Header(
        signature=b"KXTS",
        file_version=version << 8,
        is_registered=True,
        stores=len(stores),
        groups=1,
        stores_at=sizeof(_Header),
        groups_at=group_at,
        first_ansi_group=_NO_GROUP,
        first_unicode_group=0,
    )
    records = [
        *(_Store(id=store, text_at=add(text)) for store, text in stores.items()),
        _Group(rules_at=rules_at, rules=len(table), uses_keys=True),
        *(
            _Rule(key=_code(rule), modifiers=_bits(rule), output_at=add(rule.text or _NOTHING), context_at=add(""))
            for rule in table
        ),
    ]
    body = b"".join(map(bytes, records)) + texts
    header.checksum = zlib.crc32(bytes(header) + body) ^ 0xFFFFFFFF
    return bytes(header) + body


def script(layout: Layout) -> bytes:
    name, table = f"Keyboard_{keyman_id(layout)}", list(rules(layout))
    fields = {
        "KI": name,
        "KN": title(layout),
        "KMINVER": f"{keyman_version(layout)}.0",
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
        f"  var rules = {json.dumps([[_bits(rule), _code(rule), rule.text] for rule in table])};",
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


def _code(rule: Rule) -> int:
    return KEY_CODES[rule.key].virtual_key


def _bits(rule: Rule) -> int:
    return _IS_VIRTUAL_KEY + sum(_MODIFIER_BITS[modifier] for modifier in rule.modifiers)
