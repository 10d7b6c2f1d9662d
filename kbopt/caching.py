"""Keeping slow results from one run to the next, for as long as the code that made them stays the same."""

import gzip
import hashlib
import json
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from importlib.metadata import version
from importlib.util import cache_from_source, resolve_name
from pathlib import Path
from typing import cast

_IMPORT = re.compile(r"^(?:from|import) ([\w.]+)(?: import (\([^)]*\)|.*))?", re.MULTILINE)


def cached_on_disk[**P, T](*distributions: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a function's results beside its file's bytecode.

    They must be JSON, and depend only on its sources, those libraries and its arguments' `repr`.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def cached(*arguments: P.args, **keywords: P.kwargs) -> T:
            name = cache_name(function, arguments, keywords, *map(version, distributions))
            path = Path(cache_from_source(function.__globals__["__file__"])).with_name(f"{name}.json.gz")
            # gzip's checksum tells a damaged file, and one that another run is still writing.
            with suppress(OSError, EOFError, zlib.error, ValueError):
                return cast(T, json.loads(gzip.decompress(path.read_bytes())))
            result = function(*arguments, **keywords)
            with suppress(OSError):  # It costs only the next run's time.
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(gzip.compress(json.dumps(result).encode()))
            return result

        return cached

    return decorate


def cache_name(function: Callable[..., object], *more: object) -> str:
    """A file name that changes with Python, with the function's file and all that it imports, and with `more`."""
    origin = sys.version, function.__code__.co_firstlineno, sorted(_sources(function.__module__).items()), more
    return f"{function.__name__}-{hashlib.sha256(repr(origin).encode()).hexdigest()[:16]}"


def _sources(module: str) -> dict[str, str]:
    """The text of a module and of all in its package that it imports, directly or not."""
    package, sources, waiting = module.partition(".")[0], {}, [module]
    for name in waiting:
        file = getattr(sys.modules.get(name), "__file__", None)
        if file and name not in sources and name.partition(".")[0] == package:
            sources[name] = Path(file).read_text("utf-8")
            for parent, names in _IMPORT.findall(sources[name]):
                parent = resolve_name(parent, sys.modules[name].__package__)
                waiting += [parent, *(f"{parent}.{each}" for each in re.findall(r"\w+", names))]
    return sources
