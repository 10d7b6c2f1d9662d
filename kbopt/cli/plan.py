"""kbopt plan"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli import options
from kbopt.cli.groups import ScoringOptions, TextOptions
from kbopt.cli.terminal import print_json, progress
from kbopt.plan import DEFAULT_MAX_MOVES, DEFAULT_STAGE_SIZE


def plan(
    *,
    layout: Annotated[
        str | None,
        typer.Argument(
            metavar="[LAYOUT]",
            help="A layout file, a result folder or a built-in name.",
            show_default="found with the stages",
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="LAYOUT",
            help="The layout that you know.",
            show_default="the standard, or a result folder's own --from",
        ),
    ] = None,
    size: Annotated[
        int, typer.Option("--stage", metavar="N", help="The most plain keys that a stage changes.")
    ] = DEFAULT_STAGE_SIZE,
    max_moves: Annotated[
        int | None,
        typer.Option(
            metavar="K", help="Without LAYOUT: the most keycaps to move.", show_default=str(DEFAULT_MAX_MOVES)
        ),
    ] = None,
    pins: options.Pins = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Without LAYOUT: the layout's name.", show_default="from its keys"),
    ] = None,
    corpora: options.ScoringCorpora = None,
    given: ScoringOptions,
    blend: options.Blend = None,
    seed: options.Seed = 0,
    time_limit: options.TimeLimit = 60.0,
    folder: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The plan's folder.", show_default="a new kbopt-plan")
    ] = None,
    lang: options.Lang = "en",
    text: TextOptions,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Change a few keys at a time: find the stages that gain most, or those to a given layout."""
    from kbopt.cli.drawing import print_notices
    from kbopt.cli.inputs import choose_model, first_result, print_left_out, read_text
    from kbopt.cli.plan_summary import print_plan
    from kbopt.cost.evaluator import Evaluator
    from kbopt.plan.folder import check_folder, plan_fields, save_plan
    from kbopt.plan.run import find_plan

    result, pinned = first_result([layout] if layout else []), options.split_pins(pins)
    model = choose_model(given, result)
    target, known = (None if each is None else model.layout(each) for each in (layout, start))
    print_notices(model, target, known)
    check_folder(folder, force=force)
    with progress() as show:
        found = find_plan(
            replace(result, layout=target) if result and target else target,
            result.corpus if result and not corpora else read_text(text, corpora, model, show),
            model,
            from_layout=known,
            stage=size,
            max_moves=max_moves,
            pins=pinned,
            blend=blend,
            name=name,
            seed=seed,
            time_limit=time_limit,
            progress=show,
        )
        show("Writing the sheets")
        folder = save_plan(found, folder, lang=lang, force=force) if found.stages else None
    for end in {each.name: each for each in (found.layouts[0], found.layouts[-1])}.values():
        print_left_out(end.name, Evaluator(found.corpus, found.model, found.blend).fitted(end))
    if json:
        print_json(plan_fields(found) | {"folder": folder and str(folder)})
    else:
        print_plan(found, folder)
