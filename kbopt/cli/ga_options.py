"""The options of the GA."""

from typing import Annotated

import typer


def _option(metavar: str, text: str, default: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar=metavar, help=text, show_default=default)
    return option


Population = Annotated[int | None, _option("N", "The GA's individuals.", "ga 100, auto 30")]
Generations = Annotated[int | None, _option("N", "Its generations, at most.", "500")]
Elite = Annotated[float | None, _option("SHARE", "The share that is its elite.", "ga 0.1, auto 0.2")]
Survivors = Annotated[int | None, _option("N", "The best that pass on unchanged.", "ga 3, auto 2")]
EliteSwaps = Annotated[int | None, _option("N", "Swaps that make an elite child.", "4")]
Swaps = Annotated[int | None, _option("N", "Swaps that make any other child.", "12")]
Crossover = Annotated[str | None, _option("NAME", "Before the swaps: none, pmx, order or cycle.", "none")]
