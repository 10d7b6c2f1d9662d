"""All that the report states, as JSON in no language: one entry for each part of the template."""

from kbopt.cost.builtin import builtin_model
from kbopt.cost.evaluator import Evaluator
from kbopt.cost.model import Model
from kbopt.cost.tradeoffs import tradeoffs
from kbopt.files import one_line
from kbopt.keyboard.characters import is_right_to_left, label
from kbopt.keyboard.keycaps import left_to_layers
from kbopt.keyboard.keys import cap_of
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import layout_source
from kbopt.optimizer.result import LEAST_DIFFERENCE, Result
from kbopt.optimizer.result_folder import layout_file
from kbopt.optimizer.verdict import Verdict, verdict_on
from kbopt.report.command import STANDARD_FILE, START_FILE, repeat_command
from kbopt.report.curves import curves
from kbopt.report.heat_maps import heat_maps
from kbopt.report.numbers import Facts, change, figure, rounded_down, rounded_up, share
from kbopt.report.reasons import reasons
from kbopt.report.robustness import robustness
from kbopt.report.subject import Subject
from kbopt.version import __version__


def report_facts(subject: Subject, optimum: Result | None) -> Facts:
    result, known = subject.result, subject.evaluator.typing(subject.known_layout)
    return {
        "answer": answer(subject),
        "script": script(subject.model),
        "heat_maps": heat_maps({"known": known, "new": subject.typing}),
        "reasons": reasons(subject),
        "robustness": robustness(subject),
        "tradeoffs": _tradeoffs(subject),
        "advice": _advice(verdict) if result and (verdict := verdict_on(result)) else None,
        "alternatives": _alternatives(result) if result and len(result.alternatives) > 1 else None,
        "run": result and _proof(result) | _run(result) | _evolution(result, optimum) | _changes(result),
    }


def answer(subject: Subject) -> Facts:
    evaluator, model, known = subject.evaluator, subject.model, subject.known_layout
    counts, blend, board = evaluator.corpus.counts, evaluator.blend, subject.typing.model.keyboard
    gain = 1 - evaluator.ratio(subject.layout, known)
    standard_board = model.for_standard.keyboard.name
    return {
        "ratio": figure(subject.ratio),
        "known": None if known.chars == model.standard.chars else one_line(known.name),
        "known_ratio": figure(1 - gain),
        "change": f"{abs(gain):.1%}",
        "direction": "same" if round(gain, 4) == 0 else "less" if gain > 0 else "more",
        "time": {name: f"{ratio:.0%}" for name, ratio in evaluator.time(subject.layout, known)._asdict().items()},
        "grips": grips(known, subject.layout, evaluator),
        "left_out": [label(symbol) for symbol in evaluator.left_out],
        "layout": one_line(subject.layout.name),
        "model": one_line(subject.model.name),
        "classic": builtin_model(model) == "classic",
        "keyboard": one_line(board.name),
        "standard": None if model.has_usual_standard else one_line(model.standard.name),
        "standard_keyboard": None if standard_board == board.name else standard_board,
        "layered": [label(char) for char in left_to_layers(subject.layout, board)],
        "corpus": one_line(evaluator.corpus.name),
        "letters": f"{counts.letter_total:,}",
        "short": evaluator.corpus.is_too_small and not blend,
        "blend": f"{blend:,}" if blend else None,
        "own_ratio": figure(evaluator.own_ratio(subject.layout, known)) if blend else None,
        "digest": counts.digest,
        "version": __version__,
    }


def grips(known: Layout, new: Layout, evaluator: Evaluator) -> list[Facts]:
    """The milliseconds of a press with each grip. A desk has none."""
    before, after = (evaluator.fitted(known, new).typing(layout).grip_times for layout in (known, new))
    return [
        {"name": grip, "before": f"{old:.1f}", "after": f"{after[grip]:.1f}", "change": change(old, after[grip])}
        for grip, old in before.items()
    ]


def script(model: Model) -> Facts:
    """How to draw the keys and set their characters."""
    screen = model.keyboard.screen
    return {
        "language": model.standard.language.split("-")[0],
        "right_to_left": is_right_to_left("".join(model.counted)),
        "screen": screen and {"width": screen.width, "row_height": screen.row_height, "backspace": screen.backspace},
    }


def _tradeoffs(subject: Subject) -> Facts:
    better, worse = (
        [{"name": name, "before": share(before), "after": share(after)} for name, before, after in changes]
        for changes in tradeoffs(subject.known_layout, subject.layout, subject.evaluator)
    )
    return {"better": better, "worse": worse}


def _advice(verdict: Verdict) -> Facts:
    return {
        "published": verdict.published,
        "same": verdict.is_same,
        "beats": verdict.beats,
        "general_gain": verdict.general_gain and figure(verdict.general_gain, ".2%"),
        "gain": None if verdict.gain is None else figure(abs(verdict.gain), ".2%") | {"value": verdict.gain},
    }


def _alternatives(result: Result) -> Facts:
    layouts = [
        {
            "name": one_line(layout.name),
            "file": layout_file(number),
            "ratio": figure(ratio),
            "excess": f"{max(0, ratio / result.ratio - 1):.3%}",
            "changed": [cap_of(key) for key in result.changed_keys(layout)],
            "keys": heat_maps({"": result.evaluator.typing(layout)})["layouts"][""],
        }
        for number, (layout, ratio) in enumerate(result.alternatives, 1)
    ]
    return {"least": str(LEAST_DIFFERENCE), "layouts": layouts}


def _proof(result: Result) -> Facts:
    proved = result.proven_optimal
    return {
        "proved": proved,
        "stopped_by": result.stopped_by,
        # Only a stored result can be unproved after a whole search for a proof.
        "outdated": not proved and result.stopped_by is None and result.settings.search == "auto",
        "constrained": bool(result.constraints),
        # An open bound is rounded down and its gap up, so that both are still true as printed.
        "least_ratio": f"{result.ratio:.4f}" if proved else rounded_down(result.bound_ratio, 4),
        "least_cost": f"{result.lower_bound:.6f}" if proved else rounded_down(result.lower_bound, 6),
        "gap": rounded_up(100 * result.gap, 2) + "%",
    }


def _run(result: Result) -> Facts:
    constraints, start = result.constraints, result.constraints.start
    return {
        "version": one_line(result.kbopt_version),
        "search": result.settings.search,
        # A seed may be larger than typst's integers.
        "seed": str(result.settings.seed),
        "generations": f"{max(0, len(result.history.best) - 1):,}",
        "search_seconds": f"{result.seconds.search:.2f}",
        "proof_seconds": f"{result.seconds.proof:.2f}",
        "nodes": f"{result.nodes:,}",
        "start": start and one_line(start.name),
        "start_file": START_FILE if start and not layout_source(start) else None,
        "standard_file": None if layout_source(result.model.standard) else STANDARD_FILE,
        "max_moves": None if constraints.max_moves is None else str(constraints.max_moves),
        "pins": [
            {"key": key if result.model.touch else cap_of(key), "char": label(char)}
            for key, char in constraints.pins.items()
        ],
        "max_loads": [{"name": part, "most": figure(most, ".2%")} for part, most in constraints.max_loads.items()],
        "command": [one_line(line) for line in repeat_command(result)],
    }


def _evolution(result: Result, optimum: Result | None) -> Facts:
    ga, excess = result.settings.ga, max(0.0, result.ratio / optimum.ratio - 1) if optimum else 0.0
    drifts = result.settings.search == "ga" and ga.generations and ga.swaps and 2 * ga.normal_size > ga.population
    drift = {"children": f"{ga.normal_size:,}", "population": f"{ga.population:,}", "swaps": str(ga.swaps)}
    return {
        "curves": curves(result.history, result.evaluator, (optimum or result).lower_bound),
        "drift": drift if drifts else None,
        "optimum": optimum
        and {"ratio": f"{optimum.ratio:.4f}", "cost": f"{optimum.lower_bound:.6f}", "excess": f"{excess:.2%}"},
    }


def _changes(result: Result) -> Facts:
    return {
        "moves": [
            {"char": label(char), "old": cap_of(old), "new": cap_of(new), "was": label(result.known_layout.get(new))}
            for char, old, new in result.moves
        ],
        "relocations": [
            {"char": label(char), "old": str(old), "new": str(new)} for char, old, new in result.relocations
        ],
    }
