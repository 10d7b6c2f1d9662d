"""A plan, as the terminal shows it."""

from collections.abc import Iterator
from pathlib import Path

from rich.table import Table

from kbopt.cli.drawing import isolated
from kbopt.cli.inputs import print_inputs
from kbopt.cli.summary import how_to_use
from kbopt.cli.terminal import out, printable, shell_word
from kbopt.cli.wording import print_advice
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import DEFAULT_STANDARD
from kbopt.plan import LEAST_GAIN
from kbopt.plan.folder import SHEETS_FILE, stage_file
from kbopt.plan.stages import Change, Plan, Setback

_REASONS: dict[Setback, str] = {
    "pins": "it puts the pinned keys in their places",
    "costlier layout": "the last layout itself costs more than the start",
    "cheaper stage": "that one is better even than the last layout, so you may stop there",
    "clears the way": "it clears the way for later stages; a larger --stage may avoid that",
}


def print_plan(plan: Plan, folder: Path | None) -> None:
    print_inputs(plan.corpus, plan.model, plan.blend)
    known, count = _named(plan.start.layout), len(plan.stages)
    if count:
        change = (
            f"{abs(plan.gain()):.1%} {'more' if plan.gain() < 0 else 'less'} {'time' if plan.model.touch else 'effort'}"
        )
        out.print(f"{change} than on {known}, in {count} stage{'s' * (count > 1)}.\n")
        out.print(_table(plan))
    else:
        out.print(f"No stage was found that gains enough on {known}, so nothing was written.")
    for note in _notes(plan):
        out.print(note)
    print_advice(plan.model)
    if folder:
        out.print(f"\nWrote the stages, and a sheet for each in {printable(str(folder / SHEETS_FILE))}")
        out.print(f"  To practise:            kbopt try {printable(shell_word(folder))}")
        out.print(f"  To install stage 1:     {how_to_use(printable(shell_word(folder / stage_file(1))), plan.model)}")


def _named(layout: Layout) -> str:
    return "the standard" if layout.name == DEFAULT_STANDARD else printable(layout.name)


def _table(plan: Plan) -> Table:
    bounds = ["Best in one go"] if plan.choice else []
    keys = f"New keys, by {'old letter' if plan.model.touch else 'QWERTY cap'}"
    table = Table("Stage", "Saves", "Ratio", *bounds, keys, box=None, pad_edge=False)
    table.add_row("start", "", f"{plan.start.ratio:.4f}")
    for number, stage in enumerate(plan.stages, 1):
        best = [f"{stage.best_ratio:.4f}" if stage.best_ratio else "not proved"] if plan.choice else []
        table.add_row(str(number), f"{plan.gain(number):z.1%}", f"{stage.ratio:.4f}", *best, _keys(plan, number))
    return table


def _keys(plan: Plan, number: int) -> str:
    def key_of(move: Change) -> str:
        return isolated(plan.replaced(number, move)) if plan.model.touch else str(move.new)

    moves, _ = plan.changes(number)
    learnt = [move for move in moves if not plan.is_new_digit(number, move)]
    keys = [f"{isolated(move.char)}→{key_of(move)}{'*' * move.waits}" for move in learnt]
    return "  ".join(keys + ["the digits"] * (len(keys) < len(moves)))


def _notes(plan: Plan) -> Iterator[str]:
    if any(move.waits for number in range(1, len(plan.layouts)) for move in plan.changes(number)[0]):
        yield "* It only waits there, and a later stage moves it again."
    if plan.stages and plan.start.layout.chars != plan.model.standard.chars:
        yield f"Ratios are against {_named(plan.model.standard)}."
    for number, reason in plan.setbacks.items():
        yield f"Stage {number} costs more than the one before: {_REASONS[reason]}."
    if not (choice := plan.choice):
        return
    if choice.proven_optimal:
        yield "Proved optimal: each stage is the best for as many moves."
    elif plan.stages:
        yield "Each key moves once. The plan is the best found, and is not proved optimal."
    if choice.little_more_to_gain:
        yield f"There is little more to gain: the next stage would lower the ratio by less than {LEAST_GAIN}."
    if choice.stopped_by:
        yield (
            "Ctrl+C cut the search short."
            if choice.stopped_by == "interrupt"
            else "The time ran out; raise --time-limit."
        )
