"""A job's run, and what the page shows of it."""

from dataclasses import dataclass
from functools import cached_property

from kbopt.app.job import Setup
from kbopt.app.refusals import Facts, blaming
from kbopt.app.work import Tell
from kbopt.cost.evaluator import load_evaluator
from kbopt.cost.tradeoffs import tradeoffs
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.run import Standing, optimize
from kbopt.optimizer.verdict import Verdict, verdict_on
from kbopt.page.board_lookups import board_lookups, layout_lookups
from kbopt.report.command import repeat_command
from kbopt.search.stopping import Stop
from kbopt.text.corpus import Corpus


@dataclass(frozen=True)
class Outcome:
    setup: Setup
    result: Result

    @cached_property
    def verdict(self) -> Verdict | None:
        return verdict_on(self.result)

    def gain(self, layout: Layout) -> float:
        """The share of the known layout's cost that it saves."""
        return 1 - self.result.evaluator.ratio(layout, self.setup.known)

    def facts(self) -> Facts:
        result, known = self.result, self.setup.known
        evaluator, gain = result.evaluator, self.gain(result.layout)
        moved_by_pins = (key for key in self.setup.pins if known.get(key) != result.layout.get(key))
        better, worse = tradeoffs(known, result.layout, evaluator)
        return {
            "drawing": drawing(result.layout, self.setup, result.typing.key_loads),
            "gain": gain,
            "mostGain": 1 - (1 - gain) * (1 - result.gap),
            "isProved": result.proven_optimal,
            "stoppedBy": result.stopped_by,
            "seconds": result.seconds.search + result.seconds.proof,
            "changedKeys": len({*result.changed_keys(known), *moved_by_pins}),
            "time": evaluator.time(result.layout, known)._asdict(),
            "better": [change._asdict() for change in better],
            "worse": [change._asdict() for change in worse],
            "ratio": result.ratio,
            "costs": {term: [result.baseline[term], cost] for term, cost in result.cost.items()},
            # On one line, since shells differ in how they go on to the next.
            "command": " ".join(line.removesuffix("\\").strip() for line in repeat_command(result)),
        }


def find(setup: Setup, corpus: Corpus, tell: Tell, stop: Stop) -> Outcome:
    """Tells each layout on the way, with its gain and the most that any layout can gain."""
    job = setup.job
    with blaming(job.costs_field):
        evaluator = load_evaluator(corpus, setup.model, blend=None)
    with blaming("from_layout"):
        known_ratio = evaluator.ratio(setup.known)

    def watch(best: Standing) -> None:
        most = None if best.bound_ratio is None else 1 - best.bound_ratio / known_ratio
        shown = drawing(best.layout, setup, evaluator.typing(best.layout).key_loads)
        tell({"drawing": shown, "gain": 1 - best.ratio / known_ratio, "mostGain": most})

    result = optimize(
        corpus,
        setup.model,
        from_layout=setup.start,
        max_moves=job.moves,
        pins=setup.pins,
        max_loads=job.max_loads,
        time_limit=job.time_limit,
        watch=watch,
        stop=stop,
    )
    return Outcome(setup, result)


def drawing(layout: Layout, setup: Setup, loads: dict[str, float] | None = None, before: Layout | None = None) -> Facts:
    """What common/board.js takes. Keys that differ from `before`, or else from the known layout, get a dot."""
    model = setup.model.for_layout(layout) if layout.is_phone else setup.model
    lookups = board_lookups([setup.known], model)
    keys = [key["name"] for key in lookups["keys"]]
    return {
        "lookups": lookups,
        "chars": layout_lookups(layout, keys)["chars"],
        "before": layout_lookups(before or setup.known, keys)["chars"],
        # The space would outshine every letter.
        "loads": [loads.get(key, 0) if loads and key != SPACE else 0 for key in keys],
        "pinned": [keys.index(key) for key in setup.pins if key in keys],
    }
