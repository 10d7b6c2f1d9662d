"""Uploads. A text's files lie in a temporary folder only until they are counted."""

import re
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from kbopt.errors import InputError
from kbopt.files import one_line
from kbopt.files.stored import MAX_STORED_BYTES

_LISTING = TypeAdapter(list[tuple[str, NonNegativeInt]])
# What some system would take for a folder, a drive or a device, or would refuse.
_UNSAFE = re.compile(r'[\\/:*?"<>|\ufffd]|[. ]$|^$|^(?=(?:con|prn|aux|nul|(?:com|lpt)\d) *(?:\.|$))', re.IGNORECASE)
_CUT_SHORT = "The upload was cut short; choose the files again."


class Upload(NamedTuple):
    """A layout, a model, a keyboard or a table of pairs."""

    name: str
    content: bytes


def safe_name(name: str) -> str:
    """A name that leads nowhere but into the folder that it is joined to."""
    return _UNSAFE.sub("_", one_line(name))


async def receive_file(name: str, body: AsyncIterator[bytes]) -> Upload:
    content = bytearray()
    async for chunk in body:
        content += chunk
        if len(content) > MAX_STORED_BYTES:
            raise InputError(f"{one_line(name)}: over {MAX_STORED_BYTES >> 20} MB, too large; choose another file.")
    return Upload(safe_name(name), bytes(content))


async def receive_texts(body: AsyncIterator[bytes], folder: Path) -> Path:
    """The one file or folder that holds them all.

    The body is a line of JSON that lists each file's name and size, and then the files themselves. A name has a slash
    after each folder.
    """
    waiting = b""
    while b"\n" not in waiting and len(waiting) <= MAX_STORED_BYTES and (chunk := await anext(body, b"")):
        waiting += chunk
    head, _, waiting = waiting.partition(b"\n")
    try:
        files = _LISTING.validate_json(head)
    except ValidationError as error:
        raise InputError("The list of files is too long or damaged; pack the files in one zip.") from error

    folder /= f"{len(files)} files"
    folder.mkdir()
    for name, size in files:
        try:
            with _new_path(folder, name).open("xb") as file:
                while len(waiting) < size:
                    size -= file.write(waiting)
                    if not (waiting := await anext(body, b"")):
                        raise InputError(_CUT_SHORT)
                file.write(waiting[:size])
                waiting = waiting[size:]
        except OSError as error:
            remedy = "make room in the temporary folder, or give the file a shorter name"
            raise InputError(f"{one_line(name)}: cannot be taken in ({error.strerror}); {remedy}.") from error
    return inside[0] if len(inside := list(folder.iterdir())) == 1 else folder


def _new_path(folder: Path, name: str) -> Path:
    """Two files that are dropped together may have one name."""
    path, number = folder.joinpath(*map(safe_name, name.split("/"))), 1
    path.parent.mkdir(parents=True, exist_ok=True)
    free = path
    while free.exists():
        free = path.with_stem(f"{path.stem} ({(number := number + 1)})")
    return free
