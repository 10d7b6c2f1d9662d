"""Options that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kbopt.errors import InputError

_SEED_HELP = "The same seed gives the same result."

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Force = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]
Corpora = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="CORPUS",
        help="Files, folders, - for standard input, saved counts, or news, wiki, talk, tech, poetry, mixed.",
        show_default="general",
    ),
]
ScoringCorpora = Annotated[
    list[str] | None,
    typer.Option(
        "--corpus",
        metavar="CORPUS",
        help="The text; repeat it to add more.",
        show_default="general, or a result folder's own",
    ),
]
LayoutName = Annotated[str, typer.Argument(metavar="LAYOUT", help="A layout file, a result folder or a built-in name.")]
Seed = Annotated[int, typer.Option(metavar="N", help=_SEED_HELP)]
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", help="For the search and the proof together.")]
Standard = Annotated[
    str | None,
    typer.Option(
        metavar="LAYOUT",
        help="The baseline of the ratios, which also sets the language: a layout, or xkb:NAME(VARIANT).",
        show_default="the Persian standard",
    ),
]
Pins = Annotated[
    list[str] | None,
    typer.Option("--pin", metavar="KEY=CHAR", help="Keep a keycap on a key, named as in XKB (AC01) or QWERTY (a)."),
]
Blend = Annotated[
    int | None,
    typer.Option(
        metavar="LETTERS",
        help="Add this much general Persian to the text; 0 for none.",
        show_default="up to 20,000 for a short text",
    ),
]
Lang = Annotated[Literal["en", "fa"], typer.Option(help="The language of the PDF: English or Persian.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask scheduler's workers.")
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, max=61, help="Work in N processes on this machine."),
]
ExampleSeed = Annotated[int, typer.Option("--seed", metavar="N", min=0, max=2**63 - 1, help=_SEED_HELP)]
Plot = Annotated[Path | None, typer.Option("--plot", metavar="FILE", help="Draw the result as .png, .svg or .pdf.")]


def split_loads(limits: list[str] | None) -> dict[str, float]:
    shares: dict[str, float] = {}
    for limit in limits or []:
        part, _, number = (word.strip() for word in limit.replace("٫", ".").replace("٪", "%").partition("="))
        try:
            share = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
        except ValueError as error:
            raise InputError(f"--max-load: {limit!r} is not PART=SHARE; write it as in left_little=0.05.") from error
        if part in shares:
            raise InputError(f"--max-load: {part!r} is limited twice; keep one of these limits.")
        shares[part] = share
    return shares


def split_pins(pins: list[str] | None) -> list[tuple[str, str]]:
    pairs = []
    for pin in pins or []:
        key, sign, char = pin[1:].partition("=")  # The key itself may be "=".
        if not sign or not char:
            raise InputError(f"--pin: {pin!r} is not KEY=CHAR; write it as in --pin AC01=ش.")
        pairs.append(((pin[0] + key).strip(), char.strip()))
    return pairs
