"""kbopt plan"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kbopt.cli.options import (
    Encoding,
    Force,
    Json,
    KeyboardName,
    KnownLayout,
    LayoutName,
    NoWordLists,
    ScoringCorpora,
    ScoringModel,
    Senders,
    Standard,
)
from kbopt.cli.terminal import out, print_json, printable, progress, shell_word
from kbopt.plan import DEFAULT_STAGE_SIZE

if TYPE_CHECKING:
    from kbopt.plan.stages import Plan


def plan(
    layout: LayoutName,
    start: KnownLayout = None,
    size: Annotated[
        int, typer.Option("--stage", metavar="N", help="The most plain keys that a stage changes.")
    ] = DEFAULT_STAGE_SIZE,
    corpora: ScoringCorpora = None,
    model: ScoringModel = None,
    keyboard: KeyboardName = None,
    standard: Standard = None,
    folder: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The plan's folder.", show_default="a new kbopt-plan")
    ] = None,
    lang: Annotated[Literal["en", "fa"], typer.Option(help="The language of the PDF.")] = "en",
    encoding: Encoding = None,
    senders: Senders = None,
    no_word_lists: NoWordLists = False,
    force: Force = False,
    json: Json = False,
) -> None:
    """Lead to a layout in stages that each change a few keys."""
    from kbopt.cli.inputs import TextOptions, choose_model, first_result, print_dead_keys
    from kbopt.keyboard.layout_file import load_layout
    from kbopt.plan.folder import check_folder, plan_fields, save_plan
    from kbopt.plan.stages import make_plan

    target, known = load_layout(layout), load_layout(start) if start else None
    print_dead_keys(target, known)
    result = first_result([layout])
    cost_model = choose_model(model, keyboard, result, standard)
    check_folder(folder, force=force)
    with progress() as show:
        text = TextOptions(encoding, senders, no_word_lists)
        corpus = result.corpus if result and not corpora else text.read(corpora, cost_model, show)
        show("Ordering the stages")
        found = make_plan(known or cost_model.standard, target, corpus, cost_model, size)
        show("Writing the sheets")
        folder = save_plan(found, folder, lang=lang, force=force)
    if json:
        print_json(plan_fields(found) | {"folder": str(folder)})
    else:
        _print_plan(found, folder)


def _print_plan(plan: "Plan", folder: Path) -> None:
    from rich.table import Table

    from kbopt.cli.drawing import isolated
    from kbopt.cli.inputs import print_inputs
    from kbopt.plan.folder import SHEETS_FILE, stage_file

    print_inputs(plan.corpus, plan.model)
    table = Table("Stage", "Ratio", "New keys, by QWERTY cap", box=None, pad_edge=False)
    table.add_row("start", f"{plan.start.ratio:.4f}")
    moves = [plan.changes(number)[0] for number in range(1, len(plan.layouts))]
    for number, stage in enumerate(plan.stages, 1):
        keys = "  ".join(f"{isolated(move.char)}→{move.new}{'*' * move.waits}" for move in moves[number - 1])
        table.add_row(str(number), f"{stage.ratio:.4f}", keys)
    out.print(table)
    if any(move.waits for each in moves for move in each):
        out.print("* It only waits there, and a later stage moves it again.")
    out.print(f"\nWrote the stages, and a sheet for each in {printable(str(folder / SHEETS_FILE))}")
    out.print(f"  To practise:            kbopt try {printable(shell_word(folder))}")
    out.print(f"  To install stage 1:     kbopt install {printable(shell_word(folder / stage_file(1)))}")
