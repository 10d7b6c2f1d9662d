"""Options that several commands take."""

from typing import Annotated, Literal

import typer

from kbopt.errors import InputError

_MODEL_HELP = "full (for daily typing), phone, classic (the study's) or a file."

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Force = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The encoding of the text files.", show_default="detected")
]
Senders = Annotated[
    list[str] | None,
    typer.Option("--sender", metavar="NAME", help="In chats, count only this sender's messages; repeat it for more."),
]
NoWordLists = Annotated[bool, typer.Option("--no-word-lists", help="Read word-frequency lists as ordinary text.")]
ModelName = Annotated[str, typer.Option("--model", metavar="NAME|FILE", help=_MODEL_HELP)]
ScoringModel = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME|FILE", help=_MODEL_HELP, show_default="full, or a result folder's own"),
]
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
KnownLayout = Annotated[
    str | None, typer.Option("--from", metavar="LAYOUT", help="The layout that you know.", show_default="the standard")
]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same result.")]
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", help="For the search and the proof together.")]
KeyboardName = Annotated[
    str | None,
    typer.Option(
        "--keyboard",
        metavar="NAME|FILE",
        help="staggered, ortholinear, iso, split, phone or a file.",
        show_default="the model's",
    ),
]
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
MaxLoads = Annotated[
    list[str] | None,
    typer.Option("--max-load", metavar="PART=SHARE", help="Spare a finger, hand or row, as in left_little=0.05."),
]
Blend = Annotated[
    int | None,
    typer.Option(
        metavar="LETTERS",
        help="Add this much general Persian to the text; 0 for none.",
        show_default="up to 20,000 for a short text",
    ),
]
Lang = Annotated[Literal["en", "fa"], typer.Option(help="The language of the report: English or Persian.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask scheduler's workers.")
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, max=61, help="Work in N processes on this machine."),
]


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
