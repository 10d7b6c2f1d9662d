"""kbopt export"""

from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli import terminal
from kbopt.cli.options import Force
from kbopt.cli.terminal import messages, printable
from kbopt.export import Format, Step, choose_format


def export(
    layout: Annotated[str, typer.Argument(metavar="LAYOUT", help="A layout file, a result folder or a built-in name.")],
    format: Annotated[
        Format | None,
        typer.Option(
            help="xkb for Linux, klc for Windows, keylayout for macOS, keyman for any system.",
            case_sensitive=False,
            show_default="by the suffix of --out, or else this system's",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The file to write.", show_default="named after the layout")
    ] = None,
    force: Force = False,
) -> None:
    """Write a layout as a file to install, and print the steps. No system setting is changed."""
    from kbopt.export import export as export_layout
    from kbopt.files import write_file

    exported = export_layout(layout, choose_format(format, out), saved_as=out)
    path = out or Path(exported.file_name)
    write_file(path, exported.content, force=force)
    for omission in exported.omissions:
        messages.print(f"Left out {omission}.")
    terminal.out.print(printable(f"Wrote {path}"))
    _print_steps("To install it:", exported.install)
    _print_steps("To remove it:", exported.removal)


def _print_steps(heading: str, steps: tuple[Step, ...]) -> None:
    terminal.out.print(f"\n{heading}", style="bold")
    for number, step in enumerate(steps, 1):
        terminal.out.print(printable(f"{number}. {step.text}"))
        for line in step.lines:
            terminal.out.print(printable(f"     {line}"), style="cyan")
