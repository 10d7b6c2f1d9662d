"""What the readers of other programs' layout files share."""

import codecs
import re
import unicodedata
from pathlib import Path

from kbopt.files import read_bytes
from kbopt.keyboard.layout import Place

MAX_WORD_LENGTH = 16


class Fault(Exception):
    """Something that a reader cannot understand. The caller adds the file's name."""

    def __init__(self, line: int, cause_and_remedy: str) -> None:
        super().__init__(f"line {line}: {cause_and_remedy}")


def read_text(path: Path) -> str:
    """Both formats are UTF-16 with a byte order mark, or else UTF-8. Line ends become line feeds."""
    content = read_bytes(path, "layout")
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return re.sub("\r\n?", "\n", content.decode(encoding))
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


def dead_key(place: Place, line: int) -> Fault:
    return Fault(line, f"{place} is a dead key, which kbopt cannot hold; give it a plain character or none")
