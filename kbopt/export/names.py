"""A layout's name, which is any text at all, in forms that no file format, file system or shell takes for syntax."""

import hashlib
import json
import re
import shlex
import unicodedata

from kbopt.keyboard.layout import Layout

MAX_TITLE_LENGTH = 64  # Keyman's limit is 80.
MAX_IDENTIFIER_LENGTH = 32


def title(layout: Layout) -> str:
    """For menus. XKB, KLC and Keyman strings have no dependable escapes, so other punctuation becomes a space."""

    def is_safe(char: str) -> bool:
        return char in "-_.,()+\u200c" or (unicodedata.category(char)[0] in "LMN" and char <= "\uffff")

    words = "".join(char if is_safe(char) else " " for char in layout.name).split()
    return " ".join(words)[:MAX_TITLE_LENGTH].strip(" .") or identifier(layout)


def identifier(layout: Layout) -> str:
    """For files and commands. The prefix keeps a layout that is named `us` from hiding the system's own."""
    words = re.findall("[a-z0-9]+", layout.name.lower())
    name = "-".join(words if words[:1] == ["kbopt"] else ["kbopt", *words])
    if words and layout.name.isascii() and len(name) <= MAX_IDENTIFIER_LENGTH:
        return name
    return f"{name[: MAX_IDENTIFIER_LENGTH - 7].rstrip('-')}-{_digest(layout.name).hex()[:6]}"


def fingerprint(layout: Layout) -> bytes:
    """For the short ids of Windows and macOS. It covers the keys, since an edited layout keeps its name."""
    return _digest([layout.name, layout.keys, layout.ctrl_shift])


def shell_path(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)


def _digest(value: object) -> bytes:
    return hashlib.sha256(json.dumps(value).encode()).digest()
