"""kbopt compare"""

from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli import options
from kbopt.cli.groups import ScoringOptions, TextOptions
from kbopt.cli.terminal import messages, print_json, printable, progress
from kbopt.errors import InputError


def compare(
    *,
    layouts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="LAYOUT", help="Layout files, result folders or built-in names.", show_default="the built-ins"
        ),
    ] = None,
    corpora: options.ScoringCorpora = None,
    each: Annotated[bool, typer.Option("--each", help="Score each --corpus apart, instead of their sum.")] = False,
    given: ScoringOptions,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the figures for a spreadsheet.")] = None,
    text: TextOptions,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Score layouts beside the standard."""
    from kbopt.cli.comparison import print_comparisons
    from kbopt.cli.drawing import print_notices
    from kbopt.cli.inputs import choose_model, first_result, print_left_out, read_text
    from kbopt.cost.builtin import builtin_layouts
    from kbopt.cost.comparison import compare_named, name_layouts
    from kbopt.cost.evaluator import load_evaluator
    from kbopt.files import check_output, write_file
    from kbopt.text.corpus import BUILTIN_CORPORA, DEFAULT_CORPUS

    if misplaced := [name for name in layouts or [] if name in BUILTIN_CORPORA and not Path(name).exists()]:
        raise InputError(f"{misplaced[0]}: this is a corpus, not a layout; write --corpus {misplaced[0]}.")
    result = None if given.model and given.standard and corpora else first_result(layouts or [])
    model = choose_model(given, result)
    named = name_layouts(model, *layouts or builtin_layouts(model))
    print_notices(model, *list(named.values())[1:])
    if csv:
        check_output(csv, force=force)
    sources, comparisons = corpora or [DEFAULT_CORPUS], []
    with progress() as show:
        for group in [[source] for source in sources] if each else [sources]:
            corpus = result.corpus if result and not corpora else read_text(text, group, model, show)
            comparisons.append(compare_named(named, load_evaluator(corpus, model)))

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
