"""Reading stored files, with their format and version checked."""

import json
import tomllib
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from kbopt.errors import InputError
from kbopt.files.folder import recover
from kbopt.files.inputs import note_input
from kbopt.files.toml_faults import explain

MAX_STORED_BYTES = 16 * 2**20
_parse_toml = lru_cache(32)(tomllib.loads)  # A report or a page asks for each built-in file several times.

type Migrations = Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]
"""For a version, what turns its fields into the next version's. One that is left out needs no change."""


class Schema(BaseModel):
    """A part of a stored file. An unknown field is an error, so that a typo never passes in silence."""

    # Deferred, since a command uses few of the schemas that it imports.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def read_bytes(path: Path, kind: str) -> bytes:
    """The whole of a file that is small by its nature."""
    if isinstance(path, Path):  # It may also be a member of a zip.
        recover(path.parent)
        note_input(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_STORED_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); give a readable {kind} file.") from error
    if len(content) > MAX_STORED_BYTES:
        raise InputError(f"{path}: over {MAX_STORED_BYTES >> 20} MB, too large for a {kind} file; check the name.")
    return content


def read_stored[S: BaseModel](
    path: Path, kind: str, schema: type[S], *, version: int, syntax: str = "TOML", migrations: Migrations | None = None
) -> S:
    """Read a TOML or JSON file whose `format` is "kbopt-<kind>", and bring it from its own version up to ours."""
    content = read_bytes(path, kind)
    try:
        fields = _parse_toml(content.decode("utf-8-sig")) if syntax == "TOML" else json.loads(content)
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; give a {kind} file, saved as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        # A file that does not even name a format of ours is no typing mistake.
        mistyped = isinstance(error, tomllib.TOMLDecodeError) and b"kbopt-" in content
        if mistyped and (cause := explain(content.decode("utf-8-sig"), error)):
            raise InputError(f"{path}: {cause}.") from error
        raise InputError(f"{path}: not valid {syntax}: {error}; mend it, or give another {kind} file.") from error
    if not isinstance(fields, dict) or fields.get("format") != f"kbopt-{kind}":
        raise InputError(f'{path}: not a {kind} file; its "format" field must be "kbopt-{kind}".')
    if type(found := fields.get("version")) is not int or found < 1:
        raise InputError(f'{path}: no valid "version" field; set it to {version}.')
    if found > version:
        raise InputError(f"{path}: {kind} format {found} is newer than this kbopt reads ({version}); upgrade kbopt.")
    fields = {name: value for name, value in fields.items() if name not in stamp(kind, version)}
    for older, migrate in sorted((migrations or {}).items()):
        if found <= older:
            fields = migrate(fields)
    return validate(fields, schema, str(path))


def stamp(kind: str, version: int) -> dict[str, str | int]:
    """The two fields that open every stored file."""
    return {"format": f"kbopt-{kind}", "version": version}


def validate[S: BaseModel](fields: Mapping[str, Any], schema: type[S], origin: str) -> S:
    """Build `schema` from a user's fields, or name the place of the first fault."""
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        # A misspelt field is both unknown and missing; the misspelling is the more useful of the two.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        # People count a list's entries from one.
        place = ".".join(str(step + 1) if isinstance(step, int) else step for step in fault["loc"] if step != "[key]")
        causes = {"extra_forbidden": "unknown field; check its spelling", "missing": "missing; add it"}
        cause = causes.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        raise InputError(
            ": ".join(filter(None, (origin, place, cause[0].lower() + cause[1:].rstrip(".")))) + "."
        ) from error
