"""kbopt optimize"""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kbopt.cli.cluster import Scheduler, Workers
from kbopt.cli.options import Corpora, Encoding, Force, Json, KeyboardName, ModelName, Pins, Seed, TimeLimit, split_pins
from kbopt.cli.terminal import messages, out, print_json, printable, progress, shell_word
from kbopt.cost import DEFAULT_MODEL
from kbopt.export import format_for_this_system

if TYPE_CHECKING:
    from kbopt.optimizer.result import Result


def _ga_option(metavar: str, text: str, default: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar=metavar, help=text, show_default=default)
    return option


def optimize(
    corpora: Corpora = None,
    model: ModelName = DEFAULT_MODEL,
    keyboard: KeyboardName = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="LAYOUT", help="Move this layout's own keycaps, and nothing else.")
    ] = None,
    max_moves: Annotated[
        int | None, typer.Option(metavar="K", help="Move at most K keycaps of --from, by default the standard.")
    ] = None,
    pins: Pins = None,
    search: Annotated[
        Literal["auto", "ga"], typer.Option(help="auto: the GA with local search, then a proof. ga: the plain GA.")
    ] = "auto",
    seed: Seed = 0,
    time_limit: TimeLimit = 60.0,
    folder: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The result folder.", show_default="a new one")
    ] = None,
    no_report: Annotated[bool, typer.Option("--no-report", help="Write no PDF.")] = False,
    population: Annotated[int | None, _ga_option("N", "The GA's individuals.", "ga 100, auto 30")] = None,
    generations: Annotated[int | None, _ga_option("N", "Its generations, at most.", "500")] = None,
    elite: Annotated[float | None, _ga_option("SHARE", "The share that is its elite.", "ga 0.1, auto 0.2")] = None,
    survivors: Annotated[int | None, _ga_option("N", "The best that pass on unchanged.", "ga 3, auto 2")] = None,
    elite_swaps: Annotated[int | None, _ga_option("N", "Swaps that make an elite child.", "4")] = None,
    swaps: Annotated[int | None, _ga_option("N", "Swaps that make any other child.", "12")] = None,
    islands: Annotated[int | None, _ga_option("N", "Populations that trade their best.", "1, or 8 on workers")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    encoding: Encoding = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Find the layout that types a text with the least effort, and prove it."""
    from kbopt.cli.omissions import print_omissions
    from kbopt.cli.summary import print_result
    from kbopt.cost.model import load_model
    from kbopt.executors import executor_at
    from kbopt.optimizer.constraints import make_constraints
    from kbopt.optimizer.result_file import result_fields
    from kbopt.optimizer.result_folder import check_folder, save_result
    from kbopt.optimizer.run import read_corpus, run
    from kbopt.optimizer.settings import count_islands, make_settings
    from kbopt.search.stopping import Stop

    settings = make_settings(
        search,
        seed,
        time_limit,
        count_islands(islands, spread=scheduler is not None or workers is not None),
        population=population,
        generations=generations,
        elite=elite,
        survivors=survivors,
        elite_swaps=elite_swaps,
        swaps=swaps,
    )
    cost_model, constraints = load_model(model, keyboard), make_constraints(start, max_moves, split_pins(pins))
    check_folder(folder, force=force, report=not no_report)

    with executor_at(scheduler, workers) as executor, progress() as show:
        corpus, seconds = read_corpus(corpora or [], encoding, show)
        print_omissions(corpus)
        result = run(corpus, cost_model, settings, constraints, show, read_seconds=seconds, executor=executor)

    report = None
    try:
        if not json:
            print_result(result)
        report = None if no_report else _report(result)
    finally:  # Whatever befalls the terminal or the report, the layout is kept.
        with Stop(math.inf):  # It absorbs a Ctrl+C, which would undo the saving.
            folder = save_result(result, folder, force=force, report=report)

    if json:
        print_json(result_fields(result))
    files = "layout.toml, result.json" + (", counts.json and report.pdf" if report else " and counts.json")
    console, argument = messages if json else out, printable(shell_word(folder))
    console.print(f"\nWrote {files} in {argument}")
    console.print(f"To try it:     kbopt try {argument}")
    console.print(f"To install it: kbopt export {argument} --format {format_for_this_system()}")


def _report(result: "Result") -> bytes | None:
    """None if Ctrl+C ended it, which must not hide where the result is saved."""
    try:
        with progress() as show:
            show("Writing the report")
            from kbopt.report.pdf import report_pdf

            return report_pdf(result, progress=show)
    except KeyboardInterrupt:
        return None
