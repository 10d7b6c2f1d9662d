"""Options that go together. A command takes each group as one parameter."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from itertools import chain
from typing import Annotated, Any

import typer

from kbopt.cli.options import Standard

_MODEL_HELP = "full (for daily typing), phone, classic (the study's) or a file."


def _option(metavar: str, text: str, default: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=default)


@dataclass
class ModelOptions:
    model: Annotated[str | None, _option("NAME|FILE", _MODEL_HELP, "full")] = None
    keyboard: Annotated[
        str | None, _option("NAME|FILE", "staggered, ortholinear, iso, split, phone or a file.", "the model's")
    ] = None
    standard: Standard = None


@dataclass
class ScoringOptions(ModelOptions):
    model: Annotated[str | None, _option("NAME|FILE", _MODEL_HELP, "full, or a result folder's own")] = None


@dataclass
class TextOptions:
    encoding: Annotated[str | None, _option("NAME", "The encoding of the text files.", "detected")] = None
    senders: Annotated[
        list[str] | None,
        typer.Option(
            "--sender", metavar="NAME", help="In chats, count only this sender's messages; repeat it for more."
        ),
    ] = None
    no_word_lists: Annotated[
        bool, typer.Option("--no-word-lists", help="Read word-frequency lists as ordinary text.")
    ] = False

    def keywords(self) -> dict[str, Any]:
        return {"encoding": self.encoding, "senders": self.senders or (), "word_lists": not self.no_word_lists}


@dataclass
class GaOptions:
    population: Annotated[int | None, _option("N", "The GA's individuals.", "ga 100, auto 30")] = None
    generations: Annotated[int | None, _option("N", "Its generations, at most.", "500")] = None
    elite: Annotated[float | None, _option("SHARE", "The share that is its elite.", "ga 0.1, auto 0.2")] = None
    survivors: Annotated[int | None, _option("N", "The best that pass on unchanged.", "ga 3, auto 2")] = None
    elite_swaps: Annotated[int | None, _option("N", "Swaps that make an elite child.", "4")] = None
    swaps: Annotated[int | None, _option("N", "Swaps that make any other child.", "12")] = None
    crossover: Annotated[str | None, _option("NAME", "Before the swaps: none, pmx, order or cycle.", "none")] = None
    islands: Annotated[
        int | None, _option("N", "Populations that trade their best.", "1, or 8 when optimize has workers")
    ] = None


def spread_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as typer must see it, with each group's options in the place of the group."""
    own = signature(command).parameters.values()
    groups: dict[str, Any] = {each.name: each.annotation for each in own if is_dataclass(each.annotation)}

    @wraps(command, assigned=("__name__", "__doc__"))
    def spread(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(*(given.pop(field.name) for field in fields(group)))
        command(**given)

    options = (signature(each.annotation).parameters.values() if each.name in groups else [each] for each in own)
    parameters = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in chain(*options)]
    spread.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return spread
