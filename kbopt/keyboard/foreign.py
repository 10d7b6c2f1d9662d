"""What the readers of other programs' layout files share."""

import codecs
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from kbopt.files import read_bytes
from kbopt.keyboard.layout import Layout, Place

MAX_WORD_LENGTH = 16
OWN_ISO_KEY = "The ISO key is the layout's own."
"""A comment in our files. Without it, a reader passes over the copy of another key that files have there."""


class Fault(Exception):
    """Something that a reader cannot understand. The caller adds the file's name."""

    def __init__(self, line: int, cause_and_remedy: str) -> None:
        super().__init__(f"line {line}: {cause_and_remedy}")


def read_text(path: Path, errors: str = "strict") -> str:
    """UTF-16 with a byte order mark, or else UTF-8. Line ends become line feeds."""
    content = read_bytes(path, "layout")
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return re.sub("\r\n?", "\n", content.decode(encoding, errors))
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Fault(line, "not UTF-8 or UTF-16 text; save the file as one of them") from error


def typed(text: str, line: int) -> str:
    """What a key's output puts into a text. A control code is a command, and puts nothing."""
    if len(text) > MAX_WORD_LENGTH:
        raise Fault(line, f"a key types at most {MAX_WORD_LENGTH} characters; shorten it")
    controls = sum(unicodedata.category(char) == "Cc" for char in text)
    if 0 < controls < len(text):
        raise Fault(line, "a key types text together with a control character; remove one of them")
    return "" if controls else text


def from_outputs(name: str, outputs: Mapping[Place, str | None], language: str) -> Layout:
    """None stands for a dead key."""
    chars = {place: text for place, text in outputs.items() if text}
    dead_keys = tuple(place for place, text in outputs.items() if text is None)
    return Layout(name, chars, language=language, dead_keys=dead_keys)
