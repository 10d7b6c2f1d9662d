"""kbopt optimize"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kbopt.cli import options
from kbopt.cli.groups import GaOptions, ModelOptions, TextOptions
from kbopt.cli.terminal import messages, out, print_json, printable, progress, shell_word

if TYPE_CHECKING:
    from kbopt.optimizer.result import Result


def optimize(
    *,
    corpora: options.Corpora = None,
    given: ModelOptions,
    start: Annotated[
        str | None, typer.Option("--from", metavar="LAYOUT", help="Move this layout's own keycaps, and nothing else.")
    ] = None,
    max_moves: Annotated[
        int | None, typer.Option(metavar="K", help="Move at most K keycaps of --from, by default the standard.")
    ] = None,
    pins: options.Pins = None,
    max_loads: Annotated[
        list[str] | None,
        typer.Option("--max-load", metavar="PART=SHARE", help="Spare a finger, hand or row, as in left_little=0.05."),
    ] = None,
    blend: options.Blend = None,
    alternatives: Annotated[
        int | None, typer.Option(metavar="N", help="Give the N best layouts that differ in at least 8 keys.")
    ] = None,
    search: Annotated[
        Literal["auto", "ga"], typer.Option(help="auto: the GA with local search, then a proof. ga: the plain GA.")
    ] = "auto",
    seed: options.Seed = 0,
    time_limit: options.TimeLimit = 60.0,
    folder: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The result folder.", show_default="a new one")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The layout's name.", show_default="from its keys")
    ] = None,
    lang: options.Lang = "en",
    no_report: Annotated[bool, typer.Option("--no-report", help="Write no PDF.")] = False,
    ga: GaOptions,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    text: TextOptions,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Find the layout that types a text with the least effort, and prove it."""
    from kbopt.cli.drawing import print_notices
    from kbopt.cli.inputs import choose_model, print_left_out
    from kbopt.cli.omissions import print_omissions
    from kbopt.cli.summary import how_to_use, print_alternatives, print_result, print_verdict
    from kbopt.optimizer import run
    from kbopt.optimizer.result_file import result_fields
    from kbopt.optimizer.result_folder import check_folder, save_result
    from kbopt.optimizer.settings import MAX_ALTERNATIVES
    from kbopt.optimizer.verdict import verdict_on

    # Read first, so that an output which would replace one of them is refused for that reason.
    model = choose_model(given)
    print_notices(model, known := None if start is None else model.layout(start))
    check_folder(folder, force=force, report=not no_report, layouts=min(alternatives or 1, MAX_ALTERNATIVES))
    with progress() as show:
        result = run.optimize(
            corpora or [],
            model,
            from_layout=known,
            max_moves=max_moves,
            pins=options.split_pins(pins),
            max_loads=options.split_loads(max_loads),
            blend=blend,
            alternatives=alternatives,
            name=name,
            search=search,
            seed=seed,
            time_limit=time_limit,
            workers=workers,
            scheduler=scheduler,
            **text.keywords(),
            progress=show,
            on_read=print_omissions,
            **vars(ga),
        )

    console, report = messages if json else out, None
    try:
        print_left_out(result.known_layout.name, result.evaluator)
        if not json:
            print_result(result)
        print_alternatives(result, alternatives, console)
        # Ctrl+C here must not hide where the result is saved.
        with suppress(KeyboardInterrupt):
            print_verdict(verdict_on(result), result.model, console)
            report = None if no_report else _report(result, lang)
    finally:  # Whatever befalls the terminal or the report, the layout is kept.
        folder = save_result(result, folder, force=force, report=report)

    if json:
        print_json(result_fields(result))
    files = "layout.toml, result.json" + (", counts.json and report.pdf" if report else " and counts.json")
    argument = printable(shell_word(folder))
    console.print(f"\nWrote {files} in {argument}")
    console.print(f"To try it:     kbopt try {argument}")
    purpose = "To export it: " if result.model.touch else "To install it:"
    console.print(f"{purpose} {how_to_use(argument, result.model)}")


def _report(result: "Result", lang: str) -> bytes:
    with progress() as show:
        show("Writing the report")
        from kbopt.report.pdf import report_pdf

        return report_pdf(result, lang=lang, progress=show)
