"""kbopt install and kbopt uninstall"""

from typing import TYPE_CHECKING, Annotated

import typer

from kbopt.cli import terminal
from kbopt.cli.export import load_whole, print_omissions, print_steps
from kbopt.cli.options import LayoutName

if TYPE_CHECKING:
    from kbopt.export.installing import Outcome

Force = Annotated[bool, typer.Option("--force", help="Go on even if the installed files have been edited.")]


def install(layout: LayoutName, force: Force = False) -> None:
    """Install a layout on this computer, beside the ones that you use now."""
    from kbopt.export import installing

    outcome = installing.install(load_whole(layout), force=force)
    _print(outcome)
    terminal.out.print(f"\nTo remove it: kbopt uninstall {outcome.name}")


def uninstall(layout: LayoutName, force: Force = False) -> None:
    """Undo what kbopt install did. LAYOUT may also be the name that it printed."""
    from kbopt.export import installing

    _print(installing.uninstall(layout, force=force))


def _print(outcome: "Outcome") -> None:
    print_omissions(outcome.omissions)
    for change in outcome.changes:
        terminal.out.print(terminal.printable(change))
    print_steps("What is left to do:", outcome.steps)
