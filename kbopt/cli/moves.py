"""kbopt moves"""

from typing import Annotated

import typer

from kbopt.cli import options
from kbopt.cli.groups import ModelOptions, TextOptions
from kbopt.cli.terminal import print_json, progress


def moves(
    *,
    corpora: options.Corpora = None,
    given: ModelOptions,
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="LAYOUT", help="The layout that you know.", show_default="the standard"),
    ] = None,
    max_moves: Annotated[int, typer.Option(metavar="K", help="The largest number of keycaps to move.")] = 16,
    pins: options.Pins = None,
    blend: options.Blend = None,
    seed: options.Seed = 0,
    time_limit: Annotated[float, typer.Option(metavar="SECONDS", help="For each row of the table.")] = 60.0,
    plot: options.Plot = None,
    text: TextOptions,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Show what moving 2, 4, 6 … keys buys, to choose how much to relearn."""
    from kbopt.cli.drawing import print_notices
    from kbopt.cli.inputs import choose_model, print_left_out, read_text
    from kbopt.cli.plots import check_plot, save_plot
    from kbopt.cli.summary import print_ladder
    from kbopt.cost.evaluator import load_evaluator
    from kbopt.optimizer.constraints import make_constraints
    from kbopt.optimizer.ladder import ladder
    from kbopt.optimizer.result_file import result_fields
    from kbopt.optimizer.settings import make_settings

    settings, model = make_settings("auto", seed, time_limit), choose_model(given)
    constraints = make_constraints(model, start, max_moves, options.split_pins(pins))
    print_notices(model, constraints.start if start else None)
    if plot:
        check_plot(plot, force=force)
    with progress() as show:
        corpus = read_text(text, corpora, model, show)
        results = list(ladder(load_evaluator(corpus, model, blend), settings, constraints, show))
    first = results[0]
    print_left_out(first.known_layout.name, first.evaluator)

    if json:
        wanted = "max_moves", "cost", "ratio", "lower_bound", "proven_optimal", "moves", "keys"
        steps = [{name: fields[name] for name in wanted} for fields in map(result_fields, results)]
        print_json(
            {
                "model": model.name,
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
