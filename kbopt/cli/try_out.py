"""kbopt try"""

import re
from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli import terminal
from kbopt.cli.options import Force, KeyboardName, ScoringModel

_MAX_STEM_LENGTH = 40


def try_out(
    layout: Annotated[str, typer.Argument(metavar="LAYOUT", help="A layout file, a result folder or a built-in name.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Where to write the page.", show_default="try-NAME.html")
    ] = None,
    model: ScoringModel = None,
    keyboard: KeyboardName = None,
    force: Force = False,
) -> None:
    """Write a web page on which to try a layout."""
    from kbopt.cli.inputs import choose_model, first_result
    from kbopt.keyboard.layout_file import load_layout
    from kbopt.page.document import write_page

    loaded = load_layout(layout)
    cost_model = choose_model(model, keyboard, None if model else first_result([layout]))
    stem = "-".join(re.findall(r"\w+", loaded.name))[:_MAX_STEM_LENGTH] or "layout"
    path = out or Path(f"try-{stem}.html")
    with terminal.progress() as show:
        show("Building the page")
        write_page(loaded, path, model=cost_model, force=force)
    terminal.out.print(f"Wrote {terminal.printable(str(path))}; open it in a browser.")
