"""A user's rules/evdev.xml, from which settings programs list layouts. Edits leave every other byte as it is."""

import re
from contextlib import suppress
from dataclasses import dataclass
from xml.parsers import expat

from kbopt.export.language import language_code, three_letter_code
from kbopt.export.names import identifier
from kbopt.export.xkb import listed_as
from kbopt.keyboard.layout import Layout
from kbopt.reading.refusals import Unreadable

_ROOT, _LIST = "xkbConfigRegistry", "xkbConfigRegistry/layoutList"
_NEW_FILE = b'<?xml version="1.0" encoding="UTF-8"?>\n<xkbConfigRegistry version="1.1">\n</xkbConfigRegistry>\n'


@dataclass
class _Element:
    path: str
    start: int
    content_end: int = 0
    """Where the closing tag starts. An empty element has none, and there this is its end."""
    text: str = ""


def entry_for(layout: Layout) -> bytes:
    return (
        f"<layout><configItem><name>{identifier(layout)}</name>"
        f"<shortDescription>{language_code(layout)}</shortDescription><description>{listed_as(layout)}</description>"
        f"<languageList><iso639Id>{three_letter_code(layout)}</iso639Id></languageList></configItem></layout>\n"
    ).encode("ascii", "xmlcharrefreplace")


def is_unedited(entry: bytes, name: str) -> bool:
    """Whether kbopt writes just this entry for a layout in the language that it names."""
    if language := re.search(rb"<shortDescription>([a-z]{2,3})<", entry):
        with suppress(LookupError):  # No such language.
            layout = Layout(name, {}, language=language[1].decode())
            return entry == entry_for(layout).replace(identifier(layout).encode(), name.encode()).strip()
    return False


def with_list(content: bytes) -> bytes:
    """The file with a list of layouts that is open to entries."""
    content = _opened(content if content.strip() else _NEW_FILE, _ROOT)
    if not _find(content, _LIST):
        options = _find(content, f"{_ROOT}/optionList")  # It has to come last.
        at = options[0].start if options else _find(content, _ROOT)[0].content_end
        content = content[:at] + b"<layoutList>\n</layoutList>\n" + content[at:]
    return _opened(content, _LIST)


def with_entry(content: bytes, entry: bytes) -> bytes:
    at = _find(content, _LIST)[0].content_end
    return content[:at] + entry + content[at:]


def entries(content: bytes, name: str) -> list[bytes]:
    return [content[start:end] for start, end in _spans(content, name)]


def without_entry(content: bytes, name: str) -> bytes:
    for start, end in reversed(_spans(content, name)):
        content = content[:start] + content[end:].removeprefix(b"\n")
    return content


def _spans(content: bytes, name: str) -> list[tuple[int, int]]:
    names = [each for each in _find(content, f"{_LIST}/layout/configItem/name") if each.text.strip() == name]
    return [
        (layout.start, content.index(b">", layout.content_end) + 1)
        for layout in _find(content, f"{_LIST}/layout")
        if any(layout.start < each.start < layout.content_end for each in names)
    ]


def _opened(content: bytes, path: str) -> bytes:
    """<a/> as <a></a>."""
    element, tag = _find(content, path)[0], path.rpartition("/")[2].encode()
    if content.startswith(b"</" + tag, element.content_end):
        return content
    return content[: element.content_end - 2] + b"></" + tag + b">" + content[element.content_end :]


def _find(content: bytes, path: str) -> list[_Element]:
    parser, found, parents = expat.ParserCreate("UTF-8"), list[_Element](), list[_Element]()

    def start(tag: str, _: object) -> None:
        found.append(_Element(f"{parents[-1].path}/{tag}" if parents else tag, parser.CurrentByteIndex))
        parents.append(found[-1])

    def end(_: str) -> None:
        parents.pop().content_end = parser.CurrentByteIndex

    def text(data: str) -> None:
        parents[-1].text += data

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    try:
        if content.strip():
            parser.Parse(content, True)
    except expat.ExpatError as error:
        raise Unreadable(f"not valid XML in UTF-8 ({error})") from error
    if found and not content.startswith(f"<{_ROOT}".encode(), found[0].start):
        raise Unreadable(f"expected <{_ROOT}>, in UTF-8")
    return [element for element in found if element.path == path]
