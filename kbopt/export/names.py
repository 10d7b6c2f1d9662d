"""A layout's name, which is any text at all, in forms that no file format, file system or shell takes for syntax."""

import hashlib
import json
import re
import shlex
import unicodedata

from kbopt.keyboard.layout import Layout

MAX_TITLE_LENGTH = 64  # Keyman's limit is 80.
MAX_IDENTIFIER_LENGTH = 32
# How kbopt begins the names of its own layouts. A change here changes the identifiers of installed ones.
_OWN_NAMES = re.compile(r"kbopt-(classic|full|phone|\d+)\b")


def title(layout: Layout) -> str:
    """For menus. XKB, KLC and Keyman strings have no dependable escapes, so other punctuation becomes a space."""

    def is_safe(char: str) -> bool:
        return char in "-_.,()+\u200c" or (unicodedata.category(char)[0] in "LMN" and char <= "\uffff")

    words = "".join(char if is_safe(char) else " " for char in layout.name).split()
    return " ".join(words)[:MAX_TITLE_LENGTH].strip(" .") or identifier(layout)


def identifier(layout: Layout) -> str:
    """For files and commands: one for each name. Its prefix keeps a layout named `us` from hiding the system's own."""
    spelled = _spelled(layout.name)
    if layout.name == _owner(spelled) and len(spelled) <= MAX_IDENTIFIER_LENGTH:
        return spelled
    return f"{spelled[: MAX_IDENTIFIER_LENGTH - 7].rstrip('-')}-{_digest(layout.name).hex()[:6]}"


def keyman_id(layout: Layout) -> str:
    return identifier(layout).replace("-", "_")


def former_identifier(layout: Layout) -> str:
    """What kbopt up to 0.2.0 installed it as. Names shared these, so the installed layout's title has to agree too."""
    spelled = _spelled(layout.name)
    had_digest = not layout.name.isascii() or len(spelled) > MAX_IDENTIFIER_LENGTH
    # Under the title of the owner, it could not be told from the owner.
    return identifier(layout) if had_digest or title(layout) == _owner(spelled) else spelled


def is_identifier(text: str) -> bool:
    return bool(re.fullmatch("kbopt(-[a-z0-9]+)*", text))


def _spelled(name: str) -> str:
    words = re.findall("[a-z0-9]+", name.lower())
    return "-".join(words if words[:1] == ["kbopt"] else ["kbopt", *words])


def _owner(spelled: str) -> str:
    """Of the names that are spelled alike, the one that needs no digest: `mine`, `kbopt-full`, `mine stage 1 of 3`."""
    name = spelled if _OWN_NAMES.match(spelled) else spelled.removeprefix("kbopt-")
    return re.sub(r"-stage-(\d+)-of-(\d+)$", r" stage \1 of \2", name)


def fingerprint(layout: Layout) -> bytes:
    """For the short ids of Windows and macOS. It covers the keys, since an edited layout keeps its name."""
    return _digest([layout.name, layout.keys, layout.ctrl_shift])


def shell_path(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)


def _digest(value: object) -> bytes:
    return hashlib.sha256(json.dumps(value).encode()).digest()
