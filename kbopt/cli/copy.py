"""kbopt copy"""

from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli.options import Force
from kbopt.cli.terminal import out, printable, shell_word
from kbopt.errors import InputError

_USES = {"model": "kbopt optimize --model", "keyboard": "kbopt optimize --keyboard", "layout": "kbopt compare"}


def copy(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A built-in model, keyboard or layout, such as full.")],
    path: Annotated[Path | None, typer.Option("--out", metavar="FILE", show_default="my-NAME.toml")] = None,
    force: Force = False,
) -> None:
    """Write a commented copy of a built-in model, keyboard or layout, to edit."""
    from kbopt.files import builtin_names, locate, read_bytes, write_file

    kinds = {builtin: kind for kind in _USES for builtin in builtin_names(kind)}
    if name not in kinds:
        raise InputError(f"{name}: no such built-in; choose from {', '.join(kinds)}.")
    path = path or Path(f"my-{name}.toml")
    text = read_bytes(locate(name, kinds[name]), kinds[name]).decode()
    # An edited layout must not be installed or reported under the original's name.
    write_file(path, text.replace(f'\nname = "{name}"\n', f'\nname = "my-{name}"\n'), force=force)
    out.print(printable(f"Wrote {path}. Edit it, then run: {_USES[kinds[name]]} {shell_word(path)}"))
