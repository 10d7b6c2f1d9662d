"""kbopt moves"""

from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli.options import (
    Blend,
    Corpora,
    Encoding,
    Force,
    Json,
    KeyboardName,
    KnownLayout,
    ModelName,
    NoWordLists,
    Pins,
    Seed,
    Senders,
    Standard,
    split_pins,
)
from kbopt.cli.terminal import print_json, progress
from kbopt.cost import DEFAULT_MODEL


def moves(
    corpora: Corpora = None,
    model: ModelName = DEFAULT_MODEL,
    keyboard: KeyboardName = None,
    standard: Standard = None,
    start: KnownLayout = None,
    max_moves: Annotated[int, typer.Option(metavar="K", help="The largest number of keycaps to move.")] = 16,
    pins: Pins = None,
    blend: Blend = None,
    seed: Seed = 0,
    time_limit: Annotated[float, typer.Option(metavar="SECONDS", help="For each row of the table.")] = 60.0,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a plot: .png, .svg or .pdf.")] = None,
    encoding: Encoding = None,
    senders: Senders = None,
    no_word_lists: NoWordLists = False,
    force: Force = False,
    json: Json = False,
) -> None:
    """Show what moving 2, 4, 6 … keys buys, to choose how much to relearn."""
    from kbopt.cli.drawing import print_notices
    from kbopt.cli.inputs import TextOptions, choose_model, print_left_out
    from kbopt.cli.plots import check_plot, save_plot
    from kbopt.cli.summary import print_ladder
    from kbopt.cost.evaluator import load_evaluator
    from kbopt.optimizer.constraints import make_constraints
    from kbopt.optimizer.ladder import ladder
    from kbopt.optimizer.result_file import result_fields
    from kbopt.optimizer.settings import make_settings

    settings, cost_model = make_settings("auto", seed, time_limit), choose_model(model, keyboard, standard=standard)
    constraints = make_constraints(cost_model, start, max_moves, split_pins(pins))
    print_notices(cost_model, constraints.start if start else None)
    if plot:
        check_plot(plot, force=force)
    with progress() as show:
        corpus = TextOptions(encoding, senders, no_word_lists).read(corpora, cost_model, show)
        results = list(ladder(load_evaluator(corpus, cost_model, blend), settings, constraints, show))
    first = results[0]
    print_left_out(first.known_layout.name, first.evaluator)

    if json:
        wanted = "max_moves", "cost", "ratio", "lower_bound", "proven_optimal", "moves", "keys"
        steps = [{name: fields[name] for name in wanted} for fields in map(result_fields, results)]
        print_json(
            {
                "model": cost_model.name,
                "corpus": corpus.name,
                "blend": first.blend,
                "start_ratio": first.start_ratio,
                "steps": steps,
            }
        )
    else:
        print_ladder(results)
    if plot:
        from kbopt.report.ladder_plot import draw_ladder

        save_plot(plot, lambda figure: draw_ladder(figure, results), force=force)
