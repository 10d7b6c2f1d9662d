r"""Characters that a program wrote out as `\u200c`, in source code, resource files and printed data."""

import re
from collections.abc import Iterator

from kbopt.reading.formats.pieces import Pieces

# Text that was escaped again has its backslash doubled. Rust and Swift put the digits in braces.
_ESCAPE = re.compile(r"\\\\{0,3}(?:(?:u|U0000)([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,4})\})")
_UNFINISHED = re.compile(r"\\{1,4}(?:u[0-9a-fA-F]{0,3}|u\{[0-9a-fA-F]{0,4}|U[0-9a-fA-F]{0,7})?\Z")
_LONGEST = 12


def unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text)


def unescaped(pieces: Pieces) -> Iterator[str]:
    rest = ""
    for piece in pieces:
        if rest or "\\" in piece:
            text = rest + piece
            cut = found.start() if (found := _UNFINISHED.search(text, max(0, len(text) - _LONGEST))) else len(text)
            yield unescape(text[:cut])
            rest = text[cut:]
        else:
            yield piece
    yield rest


def _character(escape: re.Match[str]) -> str:
    """Half of an emoji is a gap, as the whole would be."""
    code = int(escape[1] or escape[2], 16)
    return " " if 0xD800 <= code <= 0xDFFF else chr(code)
