"""`kbopt corpus`: count text, and save the counts."""

from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli import options, terminal


def corpus(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...", help="Files, folders, - for standard input, saved counts or built-in names."
        ),
    ],
    encoding: options.Encoding = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the counts, to use as a CORPUS later.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Count the letters and pairs of Persian text."""
    from kbopt.files import check_output
    from kbopt.text.corpus import load_corpus, save_corpus

    if out is not None:
        check_output(out, force=force)
    with terminal.progress() as progress:
        loaded = load_corpus(*sources, encoding=encoding, progress=progress)
    if out is not None:
        save_corpus(loaded, out, force=force)

    counts = loaded.counts
    if as_json:
        terminal.print_json(
            {
                "name": loaded.name,
                "letters": counts.letter_total,
                "pairs": counts.pair_total,
                "digest": counts.digest,
                "skipped": [skipped._asdict() for skipped in loaded.skipped],
                "undecodable_bytes": loaded.undecodable_bytes,
            }
        )
        return
    terminal.out.print(f"Corpus   {loaded.name}\nLetters  {counts.letter_total:,}\nPairs    {counts.pair_total:,}")
    if loaded.undecodable_bytes:
        terminal.out.print(f"Left out {loaded.undecodable_bytes:,} undecodable byte(s), not valid {encoding}")
    for file, reason in loaded.skipped:
        terminal.out.print(f"Skipped  {file}: {reason}.")
    if out is not None:
        terminal.out.print(f"Saved    {typer.format_filename(out)}")
