"""A result, in the terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Table

from kbopt.cli.drawing import draw, isolated
from kbopt.cli.inputs import print_advice, print_inputs
from kbopt.cli.omissions import TOO_SMALL
from kbopt.cli.terminal import out, printable
from kbopt.cost.tradeoffs import tradeoffs
from kbopt.keyboard.keycaps import left_to_layers
from kbopt.keyboard.keys import cap_of
from kbopt.optimizer.result import LEAST_DIFFERENCE, Result
from kbopt.optimizer.result_folder import layout_file
from kbopt.optimizer.verdict import Verdict
from kbopt.report.numbers import rounded_down, rounded_up

_BAR_WIDTH = 12
_METRIC_WORDS = {
    "left_hand": "left hand",
    "right_hand": "right hand",
    "thumbs": "thumbs",
    "number_row": "number row",
    "home_row": "home row",
    "bottom_row": "bottom row",
    "with_modifier": "with Shift or AltGr",
    "same_hand_bigrams": "pairs on one hand",
    "same_finger_bigrams": "pairs on one finger",
    "same_finger_skipgrams": "one finger, a press between",
    "lateral_stretches": "sideways stretches",
    "scissors": "scissors",
    "redirect": "redirects",
}


def print_result(result: Result) -> None:
    model = result.model
    print_inputs(result.corpus, model, result.blend)
    out.print(draw(result.layout, model.keyboard, {*model.symbols.listed}), end="\n\n")

    table = Table("Cost per symbol", box=None, pad_edge=False)
    for heading in ("Standard", "This layout"):
        table.add_column(heading, justify="right")
    for term, value in result.cost.items():
        table.add_row(term, f"{result.baseline[term]:.6f}", f"{value:.6f}")
    out.print(table)

    out.print(f"\n{printable(_headline(result))}", style="bold")
    if result.blend:
        out.print(f"On your text alone, the ratio is {result.own_ratio:.4f}.")
    out.print(_proof(result))
    estimate, low, high = result.evaluator.time(result.layout, result.known_layout)
    whose = "the standard's" if _knows_standard(result) else f"that on {printable(result.known_layout.name)}"
    out.print(f"Estimated typing time, once learnt: {estimate:.0%} of {whose} ({low:.0%} to {high:.0%}).")
    _print_tradeoffs(result)
    if result.moves:
        moves = (f"  {isolated(char)} from {cap_of(old)} to {cap_of(new)}" for char, old, new in result.moves)
        out.print(f"\n{len(result.moves)} keycaps move (by QWERTY key):\n" + "\n".join(moves))
    if result.relocations:
        relocations = (f"  {isolated(char)} from {old} to {new}" for char, old, new in result.relocations)
        out.print("\nTo make room, these characters move (by QWERTY key):\n" + "\n".join(relocations))
    if layered := left_to_layers(result.layout, model.keyboard):
        out.print("\nLeft to the board's own layers, on keys that it lacks:")
        for level, chars in groupby(layered, lambda char: layered[char].level):
            out.print(f"  {'+'.join(level.modifiers) or 'Plain':<12} {' '.join(map(isolated, chars))}")
    if result.corpus.is_too_small and not result.blend:
        out.print(f"\n{TOO_SMALL}")
    print_advice(model)


def _knows_standard(result: Result) -> bool:
    return result.known_layout.chars == result.model.standard.chars


def _headline(result: Result) -> str:
    """The gain is over the layout that the typist knows."""
    gain = 1 - result.ratio / result.start_ratio
    change = f"{abs(gain):.1%} {'less' if gain >= 0 else 'more'} effort than"
    if _knows_standard(result):
        return f"Ratio {result.ratio:.4f}: {change} the standard layout, by this model."
    ratios = f"Its ratio to the standard is {result.ratio:.4f}, where yours is {result.start_ratio:.4f}."
    return f"{change} {result.known_layout.name}, by this model. {ratios}"


def _print_tradeoffs(result: Result) -> None:
    known = result.known_layout
    table = Table(printable(f"Against {known.name}"), "", "", "", box=None, pad_edge=False)
    for heading, changes in zip(("Better", "Worse"), tradeoffs(known, result.layout, result.evaluator), strict=True):
        rows = [
            (_METRIC_WORDS.get(name) or f"{name} finger".replace("_", " "), f"{old:6.1%} →", f"{new:5.1%}")
            for name, old, new in changes
        ]
        for number, row in enumerate(rows or [("nothing that we measure",)]):
            table.add_row("" if number else f"  {heading}", *row)
    out.print()
    out.print(table)


def print_alternatives(result: Result, wanted: int | None, console: Console) -> None:
    if not wanted:
        return
    table = Table("Alternatives", box=None, pad_edge=False)
    for heading in ("Ratio", "Dearer by", "Keys that differ"):
        table.add_column(heading, justify="right")
    for number, (layout, ratio) in enumerate(result.alternatives, 1):
        against_first = f"{max(0, ratio / result.ratio - 1):.3%}", str(len(result.changed_keys(layout)))
        table.add_row(layout_file(number), f"{ratio:.4f}", *(against_first if number > 1 else ()))
    console.print()
    console.print(table)
    if len(result.alternatives) < wanted:
        console.print(f"No further layout was found that differs from all of these in {LEAST_DIFFERENCE} keys.")


def print_verdict(verdict: Verdict | None, console: Console) -> None:
    if verdict is None:
        return
    name, ready = verdict.published, f"kbopt install {verdict.published}"
    if verdict.is_same:
        line = f"This is the published layout {name}, which is ready to install: {ready}"
    elif verdict.gain is None:
        line = f"The text is too short to show that this layout beats the published {name}. Take that one: {ready}"
    else:
        line = f"On held-out text, a layout found this way costs {abs(verdict.gain):.2%} "
        line += f"{'less' if verdict.gain >= 0 else 'more'} than the published {name}"
        if verdict.beats:
            line += ", which is more than chance. Keep yours."
        else:
            line += f"{', which may be chance' * (verdict.gain > 0)}. Take the published one: {ready}"
    console.print(f"\nVerdict: {line}", style="bold")


def print_ladder(results: Sequence[Result]) -> None:
    start_ratio = results[0].start_ratio
    print_inputs(results[0].corpus, results[0].model, results[0].blend)
    table = Table(box=None, pad_edge=False)
    table.add_column("Moves", justify="right")
    for heading in ("Ratio", "Gain", "Proof", "New keys, by QWERTY cap"):
        table.add_column(heading)
    table.add_row("0", f"{start_ratio:.4f}")
    most_gained = max(start_ratio - result.ratio for result in results)
    for result in results:
        gained = round(_BAR_WIDTH * (start_ratio - result.ratio) / most_gained) if most_gained > 0 else 0
        proof = "optimal" if result.proven_optimal else f"gap {_gap(result)}"
        moves = "  ".join(f"{isolated(move.char)}→{cap_of(move.new)}" for move in result.moves)
        table.add_row(str(result.constraints.max_moves), f"{result.ratio:.4f}", "█" * gained, proof, moves)
    out.print(table)
    out.print("\nEach row stands alone. To get its layout, run kbopt optimize with these options and --max-moves K.")
    if results[-1].stopped_by == "interrupt":
        out.print("Ctrl+C ended the table here.")
    print_advice(results[0].model)


def _gap(result: Result) -> str:
    return rounded_up(100 * result.gap, 2) + "%"


def _proof(result: Result) -> str:
    seconds = result.seconds.search + result.seconds.proof
    if result.proven_optimal:
        scope = " within the constraints" if result.constraints else ""
        text = "blend" if result.blend else "text"
        return f"Proved optimal in {seconds:.2f} s: no arrangement of these keycaps{scope} costs less on this {text}."
    # Rounded outward, so that what is printed is still true.
    least_ratio, least_cost = rounded_down(result.bound_ratio, 4), rounded_down(result.lower_bound, 6)
    least = f"a ratio below {least_ratio} (cost {least_cost})"
    bound = f"No arrangement of these keycaps has {least}, a gap of {_gap(result)}."
    if result.stopped_by == "interrupt":
        return f"Not proved: interrupted. {bound}"
    if result.stopped_by == "time limit":
        return f"Not proved: the time ran out. {bound} Raise --time-limit to narrow it."
    return f"Not proved: the plain GA proves nothing. {bound} Use --search auto for a proof."
