"""Options of every command that reads text, which say what counts as typed."""

from typing import Annotated

import typer

Senders = Annotated[
    list[str] | None,
    typer.Option(
        "--sender",
        metavar="NAME",
        help="In chats, count only this sender's messages. Repeat it for several names.",
        show_default="the export's owner, or everyone",
    ),
]
NoWordLists = Annotated[bool, typer.Option("--no-word-lists", help="Read word-frequency lists as ordinary text.")]
