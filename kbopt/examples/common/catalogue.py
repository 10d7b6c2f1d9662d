"""Finding the examples. The list is read from their source, so that it waits for none of their imports."""

import ast
import pkgutil
from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from kbopt import examples
from kbopt.errors import InputError


def _sources() -> dict[str, Path]:
    return {
        module.name: Path(folder, f"{module.name}/__init__.py" if module.ispkg else f"{module.name}.py")
        for folder in examples.__path__
        for module in pkgutil.iter_modules([folder])
        if module.name != "common" and not module.name.startswith("_")
    }


def description(name: str) -> str:
    return ast.get_docstring(ast.parse(_sources()[name].read_bytes())) or ""


def summaries() -> dict[str, str]:
    return {name: description(name).partition("\n")[0] for name in sorted(_sources())}


def load(name: str) -> Callable[..., examples.Outcome]:
    if name not in (names := _sources()):
        guess = "".join(f"try {close}, or " for close in get_close_matches(name, names, n=1))
        raise InputError(f"{name}: no such example; {guess}run `kbopt example` for the list.")
    run: Callable[..., examples.Outcome] = import_module(f"{examples.__name__}.{name}").run
    return run
