"""Reads the XML keyboard layouts of macOS."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from kbopt.keyboard.foreign import OWN_ISO_KEY, Fault, from_outputs, typed
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.keys import ISO_KEY
from kbopt.keyboard.languages import UNKNOWN_LANGUAGE
from kbopt.keyboard.layout import Layout, Level, Place

_KEYS = {codes.macos: key for key, codes in KEY_CODES.items()}
_ANSI_KEYBOARD = 40  # A file can have different key maps for each type of hardware.
_MAX_BASES = 16
_HELD = {
    Level.PLAIN: set(),
    Level.SHIFT: {"shift"},
    Level.ALTGR: {"option"},
    Level.ALTGR_SHIFT: {"option", "shift"},
    Level.CTRL_SHIFT: {"control", "shift"},
}
# Only left-hand modifiers are ever held here, so "any" means the left one.
_MODIFIERS = {"anyShift": "shift", "anyOption": "option", "anyControl": "control"} | {
    name: name
    for name in ("shift", "option", "control", "rightShift", "rightOption", "rightControl", "command", "caps")
}
_REFERENCE = re.compile("&#(?:x0*([0-9a-fA-F]{1,2})|0*([0-9]{1,2}));")


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    children: list["_Element"] = field(default_factory=list)

    def __getitem__(self, attribute: str) -> str:
        if attribute not in self.attributes:
            raise Fault(self.line, f'<{self.tag}> has no "{attribute}"; add it')
        return self.attributes[attribute]

    def number(self, attribute: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", self[attribute].strip()):
            raise Fault(self.line, f'"{attribute}" of <{self.tag}> is not a number; mend it')
        return int(self[attribute])

    def all(self, tag: str) -> list["_Element"]:
        return [child for child in self.children if child.tag == tag]

    def find(self, tag: str, attribute: str, value: str, wanted_by: "_Element") -> "_Element":
        for child in self.all(tag):
            if child[attribute] == value:
                return child
        raise Fault(wanted_by.line, f"there is no <{tag}> whose {attribute} is {value[:20]!r}; add it")


def parse_keylayout(text: str) -> Layout:
    keyboard = _parse_xml(text)
    choices = [choice for group in keyboard.all("layouts") for choice in group.all("layout")]
    if keyboard.tag != "keyboard" or not choices:
        raise Fault(keyboard.line, "expected a <keyboard> with <layouts>; give a macOS keyboard layout")
    hardware = next((c for c in choices if c.number("first") <= _ANSI_KEYBOARD <= c.number("last")), choices[0])
    modifier_map = keyboard.find("modifierMap", "id", hardware["modifiers"], hardware)
    actions = {action["id"]: action for group in keyboard.all("actions") for action in group.all("action")}

    def outputs(held: set[str], level: Level) -> dict[Place, str | None]:
        keys = _keys(keyboard, hardware, _map_index(modifier_map, held))
        return {Place(name, level): _output(key, actions) for name, key in keys.items()}

    chars = {place: text for level, held in _HELD.items() for place, text in outputs(held, level).items()}
    # What Control gives with and without Shift alike is there for shortcuts, not for typing.
    shortcuts = outputs({"control"}, Level.CTRL_SHIFT)
    typing = {place: text for place, text in chars.items() if text != shortcuts.get(place, "")}
    # macOS trades these two keys' codes on some hardware, so files fill both alike.
    is_copy = all(typing.get(Place(ISO_KEY, level)) == typing.get(Place("TLDE", level)) for level in Level)
    if is_copy and OWN_ISO_KEY not in text:
        typing = {place: text for place, text in typing.items() if place.key != ISO_KEY}
    return from_outputs(keyboard.attributes.get("name", ""), typing, UNKNOWN_LANGUAGE)


def _map_index(modifier_map: _Element, held: set[str]) -> str:
    index = modifier_map["defaultIndex"]
    for select in modifier_map.all("keyMapSelect"):
        if any(_matches(modifier, held) for modifier in select.all("modifier")):
            index = select["mapIndex"]
    return index


def _matches(modifier: _Element, held: set[str]) -> bool:
    allowed, required = set(), set()
    for word in modifier["keys"].split():
        if (name := _MODIFIERS.get(word.removesuffix("?"))) is None:
            raise Fault(modifier.line, f"{word[:20]!r} is not a modifier key; check its spelling")
        allowed.add(name)
        if not word.endswith("?"):
            required.add(name)
    return required <= held <= allowed


def _keys(keyboard: _Element, hardware: _Element, index: str) -> dict[str, _Element]:
    """The keys of one key map, with those that it inherits."""
    keys: dict[str, _Element] = {}
    map_set, wanted_by = hardware["mapSet"], hardware
    for _ in range(_MAX_BASES):
        key_map = keyboard.find("keyMapSet", "id", map_set, wanted_by).find("keyMap", "index", index, wanted_by)
        for child in key_map.children:
            if child.tag != "key":
                raise Fault(child.line, f"expected <key>, not <{child.tag[:20]}>; check its spelling")
        keys = {name: key for key in key_map.children if (name := _KEYS.get(key.number("code")))} | keys
        if "baseMapSet" not in key_map.attributes:
            return keys
        map_set, index, wanted_by = key_map["baseMapSet"], key_map["baseIndex"], key_map
    raise Fault(wanted_by.line, f"the key map is its own base, or has over {_MAX_BASES} of them; mend baseMapSet")


def _output(key: _Element, actions: dict[str, _Element]) -> str | None:
    if "action" in key.attributes:
        if key["action"] not in actions:
            raise Fault(key.line, f"there is no <action> whose id is {key['action'][:20]!r}; add it")
        action = actions[key["action"]]
    elif inline := key.all("action"):
        action = inline[0]
    else:
        return typed(key["output"], key.line)
    for when in action.all("when"):
        if when["state"] == "none":
            return typed(when["output"], when.line) if when.attributes.get("next", "none") == "none" else None
    return ""


def _parse_xml(text: str) -> _Element:
    parser, open_elements = expat.ParserCreate(), [_Element("", {}, 1)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = _Element(tag, attributes, parser.CurrentLineNumber)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def refuse_definitions(*_: object) -> None:
        raise Fault(parser.CurrentLineNumber, "the DOCTYPE has definitions of its own; write them out in place")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_elements.pop()
    parser.StartDoctypeDeclHandler = refuse_definitions
    # With a DTD that it does not read, expat would drop an unknown entity such as &zwnj; in silence. It would also
    # refuse a comment before the declaration.
    text = re.sub(r"<(!DOCTYPE|\?xml)[^<>\[]*>", lambda found: "\n" * found[0].count("\n"), text, count=2)
    try:
        parser.Parse(_REFERENCE.sub(_as_xml_1_0, text), True)
    except expat.ExpatError as error:
        raise Fault(error.lineno, f"not valid XML ({expat.ErrorString(error.code)}); mend it") from error
    return open_elements[0].children[0]


def _as_xml_1_0(reference: re.Match[str]) -> str:
    """Expat lacks the low control codes of XML 1.1, so they become the high ones, which type nothing either."""
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    return f"&#{code + 0x80};" if code < 0x20 else reference[0]
