"""kbopt compare"""

from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli.options import (
    Encoding,
    Force,
    Json,
    KeyboardName,
    NoWordLists,
    ScoringCorpora,
    ScoringModel,
    Senders,
    Standard,
)
from kbopt.cli.terminal import messages, print_json, printable, progress
from kbopt.errors import InputError


def compare(
    layouts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="LAYOUT", help="Layout files, result folders or built-in names.", show_default="the built-ins"
        ),
    ] = None,
    corpora: ScoringCorpora = None,
    each: Annotated[bool, typer.Option("--each", help="Score each --corpus apart, instead of their sum.")] = False,
    model: ScoringModel = None,
    keyboard: KeyboardName = None,
    standard: Standard = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the figures for a spreadsheet.")] = None,
    encoding: Encoding = None,
    senders: Senders = None,
    no_word_lists: NoWordLists = False,
    force: Force = False,
    json: Json = False,
) -> None:
    """Score layouts beside the standard."""
    from kbopt.cli.comparison import print_comparisons
    from kbopt.cli.drawing import print_notices
    from kbopt.cli.inputs import TextOptions, choose_model, first_result, print_left_out
    from kbopt.cost.comparison import builtin_rivals, compare_named, name_layouts
    from kbopt.cost.evaluator import load_evaluator
    from kbopt.files import check_output, write_file
    from kbopt.text.corpus import BUILTIN_CORPORA, DEFAULT_CORPUS

    if misplaced := [name for name in layouts or [] if name in BUILTIN_CORPORA and not Path(name).exists()]:
        raise InputError(f"{misplaced[0]}: this is a corpus, not a layout; write --corpus {misplaced[0]}.")
    result = None if model and corpora and standard else first_result(layouts or [])
    cost_model = choose_model(model, keyboard, result, standard)
    named = name_layouts(cost_model, *layouts or builtin_rivals(cost_model))
    print_notices(cost_model, *list(named.values())[1:])
    if csv:
        check_output(csv, force=force)
    text = TextOptions(encoding, senders, no_word_lists)
    sources, comparisons = corpora or [DEFAULT_CORPUS], []
    with progress() as show:
        for group in [[source] for source in sources] if each else [sources]:
            corpus = result.corpus if result and not corpora else text.read(group, cost_model, show)
            comparisons.append(compare_named(named, load_evaluator(corpus, cost_model)))

    for comparison in comparisons:
        for name, assessment in comparison.layouts.items():
            print_left_out(name, assessment.evaluator)
    if csv:
        from kbopt.cost.spreadsheet import to_csv

        write_file(csv, to_csv(comparisons), force=force)
        messages.print(f"Wrote {printable(str(csv))}")
    if json:
        fields = [comparison.fields() for comparison in comparisons]
        print_json({"comparisons": fields} if each else fields[0])
    else:
        print_comparisons(comparisons)
