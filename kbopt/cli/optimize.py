"""kbopt optimize"""

import math
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kbopt.cli.ga_options import Crossover, Elite, EliteSwaps, Generations, Population, Survivors, Swaps
from kbopt.cli.options import (
    Blend,
    Corpora,
    Encoding,
    Force,
    Json,
    KeyboardName,
    Lang,
    MaxLoads,
    ModelName,
    NoWordLists,
    Pins,
    Scheduler,
    Seed,
    Senders,
    Standard,
    TimeLimit,
    Workers,
    split_loads,
    split_pins,
)
from kbopt.cli.terminal import messages, out, print_json, printable, progress, shell_word
from kbopt.cost import DEFAULT_MODEL

if TYPE_CHECKING:
    from kbopt.optimizer.result import Result
    from kbopt.optimizer.trial import Checks


def optimize(
    corpora: Corpora = None,
    model: ModelName = DEFAULT_MODEL,
    keyboard: KeyboardName = None,
    standard: Standard = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="LAYOUT", help="Move this layout's own keycaps, and nothing else.")
    ] = None,
    max_moves: Annotated[
        int | None, typer.Option(metavar="K", help="Move at most K keycaps of --from, by default the standard.")
    ] = None,
    pins: Pins = None,
    max_loads: MaxLoads = None,
    blend: Blend = None,
    alternatives: Annotated[
        int | None, typer.Option(metavar="N", help="Give the N best layouts that differ in at least 8 keys.")
    ] = None,
    search: Annotated[
        Literal["auto", "ga"], typer.Option(help="auto: the GA with local search, then a proof. ga: the plain GA.")
    ] = "auto",
    seed: Seed = 0,
    time_limit: TimeLimit = 60.0,
    folder: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The result folder.", show_default="a new one")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The layout's name.", show_default="from its keys")
    ] = None,
    lang: Lang = "en",
    no_report: Annotated[bool, typer.Option("--no-report", help="Write no PDF.")] = False,
    population: Population = None,
    generations: Generations = None,
    elite: Elite = None,
    survivors: Survivors = None,
    elite_swaps: EliteSwaps = None,
    swaps: Swaps = None,
    crossover: Crossover = None,
    islands: Annotated[
        int | None,
        typer.Option(metavar="N", help="Populations that trade their best.", show_default="1, or 8 on workers"),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    encoding: Encoding = None,
    senders: Senders = None,
    no_word_lists: NoWordLists = False,
    force: Force = False,
    json: Json = False,
) -> None:
    """Find the layout that types a text with the least effort, and prove it."""
    from kbopt.cli.inputs import TextOptions, choose_model, print_dead_keys
    from kbopt.cli.omissions import print_omissions
    from kbopt.cli.summary import print_alternatives, print_result, print_verdict
    from kbopt.executors import executor_at
    from kbopt.optimizer.constraints import make_constraints
    from kbopt.optimizer.result_file import result_fields
    from kbopt.optimizer.result_folder import check_folder, save_result
    from kbopt.optimizer.run import check_wishes, read_corpus, run
    from kbopt.optimizer.second_search import SecondSearch
    from kbopt.optimizer.settings import count_islands, make_settings
    from kbopt.optimizer.trial import check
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
        crossover=crossover,
    )
    cost_model = choose_model(model, keyboard, standard=standard)
    constraints = make_constraints(cost_model, start, max_moves, split_pins(pins), split_loads(max_loads))
    print_dead_keys(constraints.start if start else None)
    check_wishes(name, alternatives)
    check_folder(folder, force=force, report=not no_report, layouts=alternatives or 1)

    text = TextOptions(encoding, senders, no_word_lists)
    with executor_at(scheduler, workers) as executor, progress() as show:
        corpus, seconds = read_corpus(corpora or [], cost_model, show, **text.keywords())
        print_omissions(corpus)
        second = SecondSearch(corpus, cost_model, settings, constraints, blend)
        with nullcontext() if no_report else second.ahead(show) as ahead:
            result = run(
                corpus,
                cost_model,
                settings,
                constraints,
                show,
                blend=blend,
                alternatives=alternatives,
                name=name,
                read_seconds=seconds,
                executor=executor,
            )

    report = None
    try:
        if not json:
            print_result(result)
        print_alternatives(result, alternatives, messages if json else out)
        # Ctrl+C here must not hide where the result is saved.
        with suppress(KeyboardInterrupt):
            with progress() as show:
                checks = check(result, show, always_try=not no_report, ahead=ahead)
            print_verdict(checks.verdict, messages if json else out)
            report = None if no_report else _report(result, checks, lang)
    finally:  # Whatever befalls the terminal or the report, the layout is kept.
        with Stop(math.inf):  # It absorbs a Ctrl+C, which would undo the saving.
            folder = save_result(result, folder, force=force, report=report)

    if json:
        print_json(result_fields(result))
    files = "layout.toml, result.json" + (", counts.json and report.pdf" if report else " and counts.json")
    console, argument = messages if json else out, printable(shell_word(folder))
    console.print(f"\nWrote {files} in {argument}")
    console.print(f"To try it:     kbopt try {argument}")
    console.print(f"To install it: kbopt install {argument}")


def _report(result: "Result", checks: "Checks", lang: str) -> bytes:
    with progress() as show:
        show("Writing the report")
        from kbopt.report.pdf import report_pdf

        return report_pdf(result, lang=lang, progress=show, checks=checks)
