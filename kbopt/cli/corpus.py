"""`kbopt corpus`: count text, describe it, and save the counts."""

from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli import options, terminal
from kbopt.cli.groups import TextOptions


def corpus(
    *,
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...", help="Files, folders, - for standard input, saved counts or built-in names."
        ),
    ],
    standard: options.Standard = None,
    text: TextOptions,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the counts, to use as a CORPUS later.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Count the letters and pairs of a text."""
    from kbopt.cli.corpus_summary import print_summary, summary_fields
    from kbopt.files import check_output
    from kbopt.text.alphabet import PERSIAN
    from kbopt.text.corpus import load_corpus, save_corpus

    if out is not None:
        check_output(out, force=force)
    alphabet = PERSIAN
    if standard is not None:
        from kbopt.cost.layouts import load_layout
        from kbopt.cost.symbols import alphabet_of

        alphabet = alphabet_of(load_layout(standard))
    with terminal.progress() as progress:
        loaded = load_corpus(*sources, alphabet=alphabet, progress=progress, **text.keywords())
    if out is not None:
        save_corpus(loaded, out, force=force)

    if as_json:
        terminal.print_json(summary_fields(loaded))
        return
    print_summary(loaded)
    if out is not None:
        terminal.out.print(f"\nSaved the counts to {terminal.printable(str(out))}.")
