r"""Characters that a program wrote out as `\u200c` or `&zwnj;`, in source code, printed data and copied text."""

import html
import re
from collections.abc import Iterator

from kbopt.reading.formats.pieces import Pieces, recut

# Text that was escaped again has its backslash doubled. Rust and Swift put the digits in braces.
_ESCAPE = re.compile(r"\\\\{0,3}(?:(?:u|U0000)([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,4})\})")
_ENTITY = re.compile(r"&(?:amp;)?(#?[a-zA-Z0-9]{2,8};)")
_UNFINISHED = re.compile(r"(?:\\{1,4}(?:u\{?[0-9a-fA-F]{0,4}|U[0-9a-fA-F]{0,7})?|&(?:amp;)?#?[a-zA-Z0-9]{0,8})\Z")
_LONGEST = 14


def unescape(text: str) -> str:
    """Looking for the first character alone is many times faster than a pattern's own search."""
    text = _ESCAPE.sub(_character, text) if "\\" in text else text
    return _ENTITY.sub(_entity, text) if "&" in text else text


def unescaped(pieces: Pieces) -> Iterator[str]:
    return map(unescape, recut(pieces, _before_unfinished))


def _before_unfinished(text: str) -> int:
    return found.start() if (found := _UNFINISHED.search(text, max(0, len(text) - _LONGEST))) else len(text)


def _entity(entity: re.Match[str]) -> str:
    """Those of ASCII and of spaces stay, since a text about code means them as they are written."""
    char = html.unescape("&" + entity[1])
    return entity[0] if len(char) > 1 or char.isascii() or char.isspace() else char


def _character(escape: re.Match[str]) -> str:
    """Half of an emoji is a gap, as the whole would be."""
    code = int(escape[1] or escape[2], 16)
    return " " if 0xD800 <= code <= 0xDFFF else chr(code)
