"""A result, in the terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Column, Table

from kbopt.cli.drawing import draw, isolated
from kbopt.cli.inputs import print_inputs
from kbopt.cli.omissions import TOO_SMALL
from kbopt.cli.terminal import out, printable
from kbopt.cli.wording import print_advice, words_for
from kbopt.cost.evaluator import Evaluator
from kbopt.cost.metrics import FINGER_LOADS
from kbopt.cost.model import Model
from kbopt.cost.tradeoffs import tradeoffs
from kbopt.keyboard.keycaps import left_to_layers
from kbopt.keyboard.keys import cap_of
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import PHONE_STANDARD
from kbopt.keyboard.rows import EMPTY_KEY
from kbopt.optimizer.result import LEAST_DIFFERENCE, Result
from kbopt.optimizer.result_folder import layout_file
from kbopt.optimizer.verdict import Verdict
from kbopt.report.numbers import change, rounded_down, rounded_up

_BAR_WIDTH = 12
_METRIC_WORDS = {
    **{name: f"{name} finger".replace("_", " ") for name in FINGER_LOADS if name != "thumbs"},
    "with_modifier": "with Shift or AltGr",
    "same_hand_bigrams": "pairs on one hand",
    "same_finger_bigrams": "pairs on one finger",
    "same_finger_skipgrams": "one finger, a press between",
    "lateral_stretches": "sideways stretches",
    "redirect": "redirects",
}


def print_result(result: Result) -> None:
    model = result.model
    print_inputs(result.corpus, model, result.blend)
    out.print(draw(result.layout, result.typing.model.keyboard, {*model.symbols.listed}), end="\n\n")

    out.print(grip_table(result.known_layout, result.layout, result.evaluator) if model.touch else _costs(result))

    out.print(f"\n{printable(_headline(result))}", style="bold")
    if result.blend:
        out.print(f"On your text alone, the ratio is {result.own_ratio:.4f}.")
    out.print(_proof(result))
    if not model.touch:
        estimate, low, high = result.evaluator.time(result.layout, result.known_layout)
        whose = "the standard's" if _knows_standard(result) else f"that on {printable(result.known_layout.name)}"
        out.print(f"Estimated typing time, once learnt: {estimate:.0%} of {whose} ({low:.0%} to {high:.0%}).")
    _print_tradeoffs(result)
    if result.moves and model.touch:
        moves = (f"  {isolated(char)} goes where {_key_name(new, result)} was" for char, _, new in result.moves)
        out.print(f"\n{len(result.moves)} letters move, each with its long presses:\n" + "\n".join(moves))
    elif result.moves:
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


def _costs(result: Result) -> Table:
    table = _figures("Cost per symbol", "Standard", "This layout")
    for term, value in result.cost.items():
        table.add_row(term, f"{result.baseline[term]:.6f}", f"{value:.6f}")
    return table


def grip_table(known: Layout, new: Layout, evaluator: Evaluator) -> Table:
    before, after = (each.grip_times | {"weighted": each.cost["total"]} for each in map(evaluator.typing, (known, new)))
    table = _figures("Milliseconds a press", printable(known.name), "This layout", "Change")
    for grip, old in before.items():
        table.add_row(words_for(grip, evaluator.model), f"{old:.1f}", f"{after[grip]:.1f}", change(old, after[grip]))
    return table


def _figures(title: str, *headings: str) -> Table:
    return Table(title, *(Column(heading, justify="right") for heading in headings), box=None, pad_edge=False)


def _key_name(key: str, result: Result) -> str:
    """A phone's keys have no caps, so the typist knows each by the letter that it had."""
    return isolated(result.known_layout.get(key) or EMPTY_KEY) if result.model.touch else cap_of(key)


def _knows_standard(result: Result) -> bool:
    return result.known_layout.chars == result.model.standard.chars


def _headline(result: Result) -> str:
    """The gain is over the layout that the typist knows."""
    gain = 1 - result.ratio / result.start_ratio
    spent = "time" if result.model.touch else "effort"
    standard = "stock" if result.model.standard.name == PHONE_STANDARD else "standard"
    than = f"{abs(gain):.1%} {'less' if gain >= 0 else 'more'} {spent} than"
    if _knows_standard(result):
        return f"Ratio {result.ratio:.4f}: {than} the {standard} layout, by this model."
    ratios = f"Its ratio to the {standard} layout is {result.ratio:.4f}, where yours is {result.start_ratio:.4f}."
    return f"{than} {result.known_layout.name}, by this model. {ratios}"


def _print_tradeoffs(result: Result) -> None:
    known, model = result.known_layout, result.model
    if not any(both := tradeoffs(known, result.layout, result.evaluator)):
        return
    words = {} if model.touch else _METRIC_WORDS
    table = Table(printable(f"Against {known.name}"), "", "", "", box=None, pad_edge=False)
    for heading, changes in zip(("Better", "Worse"), both, strict=True):
        rows = [
            (words.get(name) or words_for(name, model), f"{old:6.1%} →", f"{new:5.1%}") for name, old, new in changes
        ]
        for number, row in enumerate(rows or [("nothing that we measure",)]):
            table.add_row("" if number else f"  {heading}", *row)
    out.print()
    out.print(table)


def print_alternatives(result: Result, wanted: int | None, console: Console) -> None:
    if not wanted:
        return
    table = _figures("Alternatives", "Ratio", "Dearer by", "Keys that differ")
    for number, (layout, ratio) in enumerate(result.alternatives, 1):
        against_first = f"{max(0, ratio / result.ratio - 1):.3%}", str(len(result.changed_keys(layout)))
        table.add_row(layout_file(number), f"{ratio:.4f}", *(against_first if number > 1 else ()))
    console.print()
    console.print(table)
    if len(result.alternatives) < wanted:
        console.print(f"No further layout was found that differs from all of these in {LEAST_DIFFERENCE} keys.")


def how_to_use(layout: str, model: Model) -> str:
    """The command that leads to typing with it."""
    return f"kbopt export {layout} --format heliboard" if model.touch else f"kbopt install {layout}"


def print_verdict(verdict: Verdict | None, model: Model, console: Console) -> None:
    if verdict is None:
        return
    name, ready = verdict.published, how_to_use(verdict.published, model)
    if verdict.is_same:
        line = f"This is the published layout {name}, which is ready to {'load' if model.touch else 'install'}: {ready}"
    elif verdict.general_gain:
        line = f"This layout costs {verdict.general_gain:.2%} less than the published {name}, even on general Persian."
        line += " Keep yours."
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
    first, last = results[0], results[-1]
    model, start_ratio = first.model, first.start_ratio
    print_inputs(first.corpus, model, first.blend)
    table = Table(box=None, pad_edge=False)
    table.add_column("Moves", justify="right")
    middle = ("One finger", "Two thumbs") if model.touch else ("Gain",)
    for heading in ("Ratio", *middle, "Proof", "New keys, by " + ("old letter" if model.touch else "QWERTY cap")):
        table.add_column(heading)

    def times(layout: Layout) -> list[str]:
        return [f"{time:.1f} ms" for time in first.evaluator.typing(layout).grip_times.values()]

    table.add_row("0", f"{start_ratio:.4f}", *times(first.known_layout))
    most_gained = max(start_ratio - result.ratio for result in results)
    for result in results:
        gained = round(_BAR_WIDTH * (start_ratio - result.ratio) / most_gained) if most_gained > 0 else 0
        proof = "optimal" if result.proven_optimal else f"gap {_gap(result)}"
        moves = "  ".join(f"{isolated(move.char)}→{_key_name(move.new, result)}" for move in result.moves)
        gains = times(result.layout) or ["█" * gained]
        table.add_row(str(result.constraints.max_moves), f"{result.ratio:.4f}", *gains, proof, moves)
    out.print(table)
    if model.touch:
        out.print(f"\nThe last row's layout:\n{draw(last.layout, last.typing.model.keyboard, set())}")
    out.print("\nEach row stands alone. To get its layout, run kbopt optimize with these options and --max-moves K.")
    if last.stopped_by == "interrupt":
        out.print("Ctrl+C ended the table here.")
    print_advice(model)


def _gap(result: Result) -> str:
    return rounded_up(100 * result.gap, 2) + "%"


def _proof(result: Result) -> str:
    seconds = result.seconds.search + result.seconds.proof
    these = "these letters" if result.model.touch else "these keycaps"
    if result.proven_optimal:
        scope = " within the constraints" if result.constraints else ""
        text = "blend" if result.blend else "text"
        return f"Proved optimal in {seconds:.2f} s: no arrangement of {these}{scope} costs less on this {text}."
    # Rounded outward, so that what is printed is still true.
    least_ratio, least_cost = rounded_down(result.bound_ratio, 4), rounded_down(result.lower_bound, 6)
    least = f"a ratio below {least_ratio} (cost {least_cost})"
    bound = f"No arrangement of {these} has {least}, a gap of {_gap(result)}."
    if result.stopped_by == "interrupt":
        return f"Not proved: interrupted. {bound}"
    if result.stopped_by == "time limit":
        return f"Not proved: the time ran out. {bound} Raise --time-limit to narrow it."
    return f"Not proved: the plain GA proves nothing. {bound} Use --search auto for a proof."
