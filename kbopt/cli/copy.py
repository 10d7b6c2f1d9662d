"""kbopt copy"""

import json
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
    from kbopt.files import builtin_names, check_output, locate, read_bytes, write_file

    if not (kinds := [kind for kind in _USES if name in builtin_names(kind)]):
        choices = dict.fromkeys(each for kind in _USES for each in builtin_names(kind))
        raise InputError(f"{name}: no such built-in; choose from {', '.join(choices)}.")
    path = path or Path(f"my-{name}.toml")
    # A model brings along the keyboard of its own name.
    board = path.parent / f"{path.stem}-keyboard.toml"
    paths = dict(zip(kinds, (path, board), strict=False))
    for each in paths.values():
        check_output(each, force=force)
    for kind, each in paths.items():
        text = read_bytes(locate(name, kind), kind).decode()
        text = text.replace(f'\nkeyboard = "{name}"\n', f"\nkeyboard = {json.dumps(board.name, ensure_ascii=False)}\n")
        # An edited layout must not be installed or reported under the original's name.
        write_file(each, text.replace(f'\nname = "{name}"\n', f'\nname = "my-{name}"\n'), force=force)
    wrote = " and ".join(map(str, paths.values()))
    command = f"{_USES[kinds[0]]} {shell_word(path)}"
    out.print(printable(f"Wrote {wrote}. Edit {'them' if kinds[1:] else 'it'}, then run: {command}"))
