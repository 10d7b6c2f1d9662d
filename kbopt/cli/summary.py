"""A result, in the terminal."""

import math

from rich.table import Table

from kbopt.cli.drawing import draw, isolated
from kbopt.cli.terminal import out, printable
from kbopt.keyboard.keys import cap_of
from kbopt.optimizer.result import Result


def print_result(result: Result) -> None:
    model, counts = result.model, result.corpus.counts
    out.print(f"Text: {result.corpus.name}, {counts.letter_total:,} letters. Model: {printable(model.name)}.\n")
    out.print(draw(result.layout, model.keyboard, {*model.symbols.listed}), end="\n\n")

    table = Table("Cost per symbol", box=None, pad_edge=False)
    for heading in ("Standard", "This layout"):
        table.add_column(heading, justify="right")
    for term, value in result.cost.items():
        table.add_row(term, f"{result.baseline[term]:.6f}", f"{value:.6f}")
    out.print(table)

    change = f"{abs(1 - result.ratio):.1%} {'less' if result.ratio <= 1 else 'more'}"
    out.print(f"\nRatio {result.ratio:.4f}: {change} effort than the standard layout, by this model.", style="bold")
    out.print(_verdict(result))
    if result.moves:
        moves = (f"{isolated(move.char)} {cap_of(move.old)} → {cap_of(move.new)}" for move in result.moves)
        out.print(f"\n{len(result.moves)} keycaps move (by QWERTY key): {', '.join(moves)}")
    if result.relocations:
        relocations = (f"  {isolated(char)} from {old} to {new}" for char, old, new in result.relocations)
        out.print("\nTo make room, these characters move (by QWERTY key):\n" + "\n".join(relocations))


def _verdict(result: Result) -> str:
    seconds = result.seconds.search + result.seconds.proof
    if result.proven_optimal:
        scope = " within the constraints" if result.constraints else ""
        return f"Proved optimal in {seconds:.2f} s: no layout of these keycaps{scope} costs less on this text."
    # Rounded outward, so that what is printed is still true.
    least_ratio, least_cost = math.floor(result.bound_ratio * 1e4) / 1e4, math.floor(result.lower_bound * 1e6) / 1e6
    gap = math.ceil(result.gap * 1e4) / 1e4
    bound = f"No layout has a ratio below {least_ratio:.4f} (cost {least_cost:.6f}), a gap of {gap:.2%}."
    if result.stopped_by == "interrupt":
        return f"Not proved: stopped by Ctrl+C. {bound}"
    if result.stopped_by == "time limit":
        return f"Not proved: the time ran out. {bound} Raise --time-limit to narrow it."
    return f"Not proved: the plain GA proves nothing. {bound} Use --search auto for a proof."
