"""A comparison, in the terminal."""

from collections.abc import Sequence

from rich.table import Table

from kbopt.cli.drawing import draw, isolated
from kbopt.cli.inputs import print_inputs
from kbopt.cli.terminal import out, printable
from kbopt.cli.wording import print_advice, words_for
from kbopt.cost.assessment import Assessment
from kbopt.cost.comparison import Comparison
from kbopt.cost.metrics import LOADS, PAIR_METRICS
from kbopt.cost.model import Model
from kbopt.cost.trigrams import TRIGRAM_CLASSES

_SECTIONS = {"Load, of symbols": LOADS, "Of pairs or skips": tuple(PAIR_METRICS), "Of trigrams": TRIGRAM_CLASSES}
_PHONE_SECTIONS = {"Of presses": (*LOADS, "long_presses"), "Of pairs": ("same_hand_bigrams",)}
_PAIRS_SHOWN = 3
_LABEL_WIDTH, _FIGURE_WIDTH = 23, 8


def print_comparisons(comparisons: Sequence[Comparison]) -> None:
    for name, each in comparisons[0].layouts.items():
        if each.layout.is_phone and not each.layout.from_rows:  # Rows were drawn as they were read.
            out.print(f"{printable(name)}\n{draw(each.layout, each.typing.model.keyboard, set())}\n")
    for number, comparison in enumerate(comparisons):
        out.print("\n" * bool(number), end="")
        _print_comparison(comparison)
    print_advice(comparisons[0].model)


def _print_comparison(comparison: Comparison) -> None:
    print_inputs(comparison.corpus, comparison.model)
    for number, names in enumerate(_fitting(list(comparison.layouts))):
        out.print("\n" * bool(number), end="")
        out.print(_figures(names, [comparison.layouts[name] for name in names], comparison.model))
    for name, assessment in comparison.layouts.items():
        out.print(f"\nWorst pairs of {printable(name)}", style="bold")
        for metric, pairs in assessment.worst_pairs.items():
            style = ".4f" if metric == "cost" else "6.2%"
            shown = [f"{isolated(a)}→{isolated(b)} {value:{style}}" for a, b, value in pairs[:_PAIRS_SHOWN]]
            out.print(f"  {words_for(metric, comparison.model):24}{'    '.join(shown) or 'none'}")


def _fitting(names: Sequence[str]) -> list[list[str]]:
    """The layouts in groups that fit the terminal side by side."""
    groups: list[list[str]] = []
    room = 0
    for name in names:
        width = max(len(name), _FIGURE_WIDTH) + 2
        if width > room:
            groups.append([])
            room = out.width - _LABEL_WIDTH
        groups[-1].append(name)
        room -= width
    return groups


def _figures(names: Sequence[str], layouts: Sequence[Assessment], model: Model) -> Table:
    table = Table("", box=None, pad_edge=False)
    for name in names:
        table.add_column(printable(name), justify="right", overflow="fold", min_width=_FIGURE_WIDTH)
    if len({each.keyboard for each in layouts}) > 1:
        table.add_row("Scored on", *(printable(each.keyboard) for each in layouts))
    table.add_row("Ratio", *(f"{each.ratio:.4f}" for each in layouts), style="bold")
    if model.touch:
        table.add_row("Milliseconds a press", style="bold")
        for grip in layouts[0].typing.grip_times:
            table.add_row(f"  {words_for(grip, model)}", *(f"{each.typing.grip_times[grip]:.1f}" for each in layouts))
        table.add_row("  weighted", *(f"{each.cost['total']:.1f}" for each in layouts))
    else:
        table.add_row("Time ratio, estimated", *(f"{each.time_ratio.estimate:.3f}" for each in layouts), style="bold")
        table.add_row("  low", *(f"{each.time_ratio.low:.3f}" for each in layouts))
        table.add_row("  high", *(f"{each.time_ratio.high:.3f}" for each in layouts))
        table.add_row("Cost per symbol", style="bold")
        for term in layouts[0].cost:
            table.add_row(f"  {term}", *(f"{each.cost[term]:.6f}" for each in layouts))
    for heading, metrics in (_PHONE_SECTIONS if model.touch else _SECTIONS).items():
        table.add_row(heading, style="bold")
        for metric in metrics:
            if metric not in LOADS or any(each.metrics.get(metric) for each in layouts):
                table.add_row(f"  {words_for(metric, model)}", *(f"{each.metrics[metric]:.2%}" for each in layouts))
    return table
