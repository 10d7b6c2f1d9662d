"""Telling whether a researcher's function is still the one that made the stored runs."""

import dis
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from kbopt.experiment.problem import KeyboardProblem

# Within Python's limit on recursion. Something like a plot's axes leads further.
_DEEPEST = 200


def fingerprint(function: object) -> str:
    """A digest of its code, and of the values and the researcher's other code that it reaches.

    A pickle would not do: it names most functions without their code, and changes with a notebook's cell numbers.
    """
    seen: dict[int, tuple[object, bytes]] = {}

    def digest(thing: Any, depth: int) -> bytes:
        if isinstance(thing, str | bytes | int | float | None):
            return hashlib.sha256(repr(thing).encode()).digest()
        if id(thing) not in seen:
            seen[id(thing)] = thing, b""  # For a circle. Holding the thing keeps its id from being used again.
            parts = [digest(part, depth + 1) for part in _parts(thing)] if depth < _DEEPEST else []
            ordered = sorted(parts) if isinstance(thing, set | frozenset) else parts
            seen[id(thing)] = thing, hashlib.sha256(b"".join(ordered)).digest()
        return seen[id(thing)][1]

    return digest(function, 0).hex()[:16]


def _parts(thing: Any) -> Iterator[object]:
    yield type(thing).__name__
    match thing:
        case list() | tuple() | set() | frozenset():
            yield from list(thing)
        case dict():
            yield from list(thing.items())
        case CodeType():
            yield from (thing.co_code, thing.co_names, thing.co_consts)
        case FunctionType():
            yield from (thing.__qualname__, thing.__defaults__, thing.__kwdefaults__)
            for cell in thing.__closure__ or ():
                with suppress(ValueError):  # Not yet assigned.
                    yield cell.cell_contents
            if not _is_installed(thing.__globals__.get("__name__", "")):
                yield from (thing.__code__, *map(thing.__globals__.get, _global_names(thing.__code__)))
        case ModuleType() | type():
            yield thing.__name__
            if not _is_installed(thing.__module__ if isinstance(thing, type) else thing.__name__):
                yield getattr(thing, "__bases__", None)
                yield {name: value for name, value in vars(thing).items() if name[:2] != "__" or callable(value)}
        case property():
            yield thing.fget
        case KeyboardProblem():
            pass  # The folder compares it, without its caches.
        case _:
            with suppress(Exception):  # What cannot be pickled, such as an open file, counts by its type alone.
                # A function under numba or a cache is pickled by its name, or by a random one.
                yield thing.__wrapped__ if hasattr(thing, "__wrapped__") else thing.__reduce_ex__(4)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)


def _is_installed(module: str) -> bool:
    package = module.partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package in (*sys.stdlib_module_names, "kbopt") or (package != "__main__" and "-packages" in file)
