"""kbopt export"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kbopt.cli import terminal
from kbopt.cli.groups import ModelOptions
from kbopt.cli.options import Force, LayoutName
from kbopt.cli.terminal import messages, printable
from kbopt.cost import DEFAULT_MODEL
from kbopt.export import Format, Omission, Step, choose_format
from kbopt.export.formats import model_for

if TYPE_CHECKING:
    from kbopt.cost.model import Model
    from kbopt.keyboard.layout import Layout


def export(
    layout: LayoutName,
    format: Annotated[
        Format | None,
        typer.Option(
            help="To install: windows, macos, xkb (Linux) or kmp (Keyman); on a phone, heliboard, futo or kmp. "
            "For other tools: klc, keylayout, keyman (a project), kmn, or rows (three lines of text).",
            case_sensitive=False,
            show_default="by the suffix of --out, or else this system's",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The file to write.", show_default="named after the layout")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="Give phone to read a file of rows as a phone's, or your own model for its screen.",
            show_default="by the format, or a result folder's own",
        ),
    ] = None,
    standard: Annotated[
        str | None,
        typer.Option(metavar="LAYOUT", help="For a file of rows: what completes it.", show_default="the model's"),
    ] = None,
    force: Force = False,
) -> None:
    """Write a layout as a file to install, and print the steps. No system setting is changed."""
    from kbopt.export import export as export_layout
    from kbopt.files import write_file

    loaded = load_whole(layout, model or model_for(format, out), standard)
    chosen = choose_format(format, out, loaded.is_phone)
    exported = export_layout(
        loaded, chosen, model=model or (_own_model(layout) if loaded.is_phone else None), saved_as=out
    )
    path = out or Path(exported.file_name)
    write_file(path, exported.content, force=force)
    print_omissions(exported.omissions)
    terminal.out.print(printable(f"Wrote {path}"))
    print_steps("To install it:", exported.install)
    print_steps("To remove it:", exported.removal)


def _own_model(source: str) -> "Model | None":
    from kbopt.cli.inputs import first_result

    result = first_result([source])
    return result.model if result else None


def load_whole(source: str, model: str = DEFAULT_MODEL, standard: str | None = None) -> "Layout":
    """Says what was passed over on the layout's way in."""
    from kbopt.cli.drawing import print_notices
    from kbopt.keyboard.layout_file import read_layout
    from kbopt.keyboard.rows import is_rows_file

    if is_rows_file(source):
        from kbopt.cli.inputs import choose_model  # Only rows wait for numpy.

        completing = choose_model(ModelOptions(model, standard=standard))
        print_notices(completing, layout := completing.layout(source))
    else:
        print_notices(None, layout := read_layout(source))
    return layout


def print_omissions(omissions: Iterable[Omission]) -> None:
    for omission in omissions:
        messages.print(f"Left out {omission}.")


def print_steps(heading: str, steps: Iterable[Step]) -> None:
    for number, step in enumerate(steps, 1):
        if number == 1:
            terminal.out.print(f"\n{heading}", style="bold")
        terminal.out.print(printable(f"{number}. {step.text}"))
        for line in step.lines:
            terminal.out.print(printable(f"     {line}"), style="cyan")
