"""Stored files: written whole or not at all, and read with their format and version checked."""

import json
import os
import secrets
import tempfile
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from kbopt.errors import InputError

DATA = Path(__file__).parent / "data"
MAX_STORED_BYTES = 16 * 2**20

type Source = str | os.PathLike[str]
type Migrations = Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]
"""For a version, what turns its fields into the next version's. One that is left out needs no change."""


class Schema(BaseModel):
    """A part of a stored file. An unknown field is an error, so that a typo never passes in silence."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def check_output(path: Path, *, force: bool = False) -> None:
    """Refuse, before any long work, a file that exists or that could not be written."""
    try:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder; give the name of a file.")
        if os.path.lexists(path) and not force:
            raise InputError(f"{path}: the file exists; choose another name, or add --force to replace it.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is a device or a pipe; give the name of a file.")
        nearest_folder = next(folder for folder in path.absolute().parents if os.path.lexists(folder))
    except OSError as error:
        raise _unwritable(path, error) from error
    check_writable(nearest_folder, path)


def check_writable(folder: Path, shown_as: Path | str) -> None:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(shown_as, error) from error


def write_file(path: Path, content: str | bytes, *, force: bool = False) -> None:
    """Write through a temporary file, so that nobody ever sees half of one. Text is UTF-8."""
    check_output(path, force=force)
    draft = path.with_name(f".kbopt-{secrets.token_hex(8)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from error


def _unwritable(path: Path | str, error: OSError) -> InputError:
    return InputError(f"{path}: cannot be written ({error.strerror}); choose another place.")


def builtin_names(kind: str) -> list[str]:
    """The built-in layouts, models or keyboards."""
    return sorted(path.stem for path in (DATA / f"{kind}s").glob("*.toml"))


def builtin_name(source: Source, kind: str) -> str | None:
    """A built-in name wins over a file of that name, which `./name` still reaches. A file wins over capitals."""
    if isinstance(source, str) and source.lower() in builtin_names(kind):
        return source.lower() if source.islower() or not os.path.lexists(source) else None
    return None


def locate(source: Source, kind: str) -> Path:
    if name := builtin_name(source, kind):
        return DATA / f"{kind}s" / f"{name}.toml"
    if not os.path.lexists(source):
        raise InputError(f"{source}: no such file; give a {kind} file or one of {', '.join(builtin_names(kind))}.")
    return Path(source)


def read_bytes(path: Path, kind: str) -> bytes:
    """The whole of a file that is small by its nature."""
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
        fields = tomllib.loads(content.decode("utf-8-sig")) if syntax == "TOML" else json.loads(content)
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; give a {kind} file, saved as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid {syntax}: {error}; mend it, or give another {kind} file.") from error
    fields, found = _unwrap(fields, str(path), kind, version)
    for older, migrate in sorted((migrations or {}).items()):
        if found <= older:
            fields = migrate(fields)
    return validate(fields, schema, str(path))


def stamp(kind: str, version: int) -> dict[str, str | int]:
    """The two fields that open every stored file."""
    return {"format": f"kbopt-{kind}", "version": version}


def _unwrap(fields: object, origin: str, kind: str, version: int) -> tuple[dict[str, Any], int]:
    if not isinstance(fields, dict) or fields.pop("format", None) != f"kbopt-{kind}":
        raise InputError(f'{origin}: not a {kind} file; its "format" field must be "kbopt-{kind}".')
    found = fields.pop("version", None)
    if type(found) is not int or found < 1:
        raise InputError(f'{origin}: no valid "version" field; set it to {version}.')
    if found > version:
        raise InputError(f"{origin}: {kind} format {found} is newer than this kbopt reads ({version}); upgrade kbopt.")
    return fields, found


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


def display_name(source: Source) -> str:
    """A file's name for results and reports: no folders, and valid Unicode whatever its bytes."""
    return os.fsencode(Path(source).name).decode(errors="replace")


def one_line(name: str) -> str:
    """A user's name for something, with a visible mark for each line break, control character or stray byte."""
    return "".join("\ufffd" if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in name)
