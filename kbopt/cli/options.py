"""Options that several commands take."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Force = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The encoding of the text files.", show_default="detected")
]
ModelName = Annotated[str, typer.Option("--model", metavar="NAME|FILE", help="The cost model.")]
Corpora = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[CORPUS]...",
        help="Files, folders, - for standard input, saved counts, or news, wiki, talk, tech, poetry, mixed.",
        show_default="general",
    ),
]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same result.")]
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", help="For the search and the proof together.")]
