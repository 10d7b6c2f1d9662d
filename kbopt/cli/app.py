"""The `kbopt` command."""

import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer

from kbopt.cli.compare import compare
from kbopt.cli.copy import copy
from kbopt.cli.corpus import corpus
from kbopt.cli.example import CONTEXT_SETTINGS, example
from kbopt.cli.experiment import experiment
from kbopt.cli.export import export
from kbopt.cli.groups import spread_groups
from kbopt.cli.guard import GuardedCommand
from kbopt.cli.install import install, uninstall
from kbopt.cli.moves import moves
from kbopt.cli.optimize import optimize
from kbopt.cli.plan import plan
from kbopt.cli.report import report
from kbopt.cli.serve import serve
from kbopt.cli.terminal import messages, printable, with_flags
from kbopt.cli.try_out import try_out
from kbopt.errors import InputError
from kbopt.version import __version__

USAGE_ERROR = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("app")(serve)
for command in (optimize, compare, moves, corpus, report, plan, try_out, export, install, uninstall, copy, experiment):
    app.command("try" if command is try_out else None, cls=GuardedCommand)(spread_groups(command))
app.command(cls=GuardedCommand, context_settings=CONTEXT_SETTINGS)(example)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Find the Persian keyboard layout that types your text with the least effort, and prove it."""
    if version or context.invoked_subcommand is None:
        print(f"kbopt {__version__}" if version else context.get_help(), flush=True)
        raise typer.Exit


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status. A user's mistake is one line on standard error."""
    try:
        return int(app(args=arguments, prog_name="kbopt", standalone_mode=False) or 0)
    except InputError as error:
        message = with_flags(str(error))
    except typer.TyperException as error:
        cause = " ".join(error.format_message().replace("Value error, ", "").split())
        message = f"{cause}{'' if cause.endswith(('.', '?', ')')) else '.'} Add --help to see the options."
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EFBIG):
            raise
        message = f"The output cannot be written ({error.strerror}); make room, or send it elsewhere."
    messages.print(f"kbopt: {printable(message)}")
    return USAGE_ERROR


def main() -> None:
    # The matrices are small, and BLAS's threads would spin on the cores that the search needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # It would look through every installed package.
    gc.set_threshold(300_000)  # Imports make many objects and no garbage.
    # Persian does not fit the legacy encodings that a pipe gets on Windows or under LANG=C.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A request to end is answered as Ctrl+C is: a search keeps its best layout, and drafts and workers go.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = run()
    if sys.stdout:
        with suppress(OSError):  # Python would otherwise try a failed write again as it ends, and report that too.
            sys.stdout.close()
    gc.freeze()  # Spares Python a last collection, which is slow once numba is loaded.
    sys.exit(status)
