"""The options that say where work runs."""

from typing import Annotated

import typer

Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask scheduler's workers.")
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, max=61, help="Work in N processes on this machine."),
]
