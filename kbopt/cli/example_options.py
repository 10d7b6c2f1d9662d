"""The options that every example takes."""

from pathlib import Path
from typing import Annotated

import typer

ExampleSeed = Annotated[
    int, typer.Option("--seed", metavar="N", min=0, max=2**63 - 1, help="The same seed gives the same result.")
]
Plot = Annotated[Path | None, typer.Option("--plot", metavar="FILE", help="Draw the result as .png, .svg or .pdf.")]
