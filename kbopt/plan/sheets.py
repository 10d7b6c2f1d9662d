"""The plan's PDF: an overview, and a sheet for each stage to keep beside the keyboard."""

from kbopt.cost.evaluator import Evaluator
from kbopt.files import one_line
from kbopt.keyboard.characters import label
from kbopt.keyboard.keys import cap_of
from kbopt.plan.stages import Change, Plan
from kbopt.report.facts import script
from kbopt.report.heat_maps import heat_maps
from kbopt.report.numbers import Facts, figure, share
from kbopt.report.typesetting import typeset


def sheets(plan: Plan, lang: str) -> bytes:
    model, evaluator = plan.model, Evaluator(plan.corpus, plan.model)
    keys = heat_maps({str(n): evaluator.typing(stage.layout) for n, stage in enumerate(plan.stages, 1)})["layouts"]
    answer = {
        "start": one_line(plan.start.layout.name),
        "start_ratio": figure(plan.start.ratio),
        "gain": share(abs(plan.gain())),
        "is_loss": plan.gain() < 0,
        "has_bounds": plan.choice is not None,
        "is_blend": plan.blend > 0,
        "layout": one_line(plan.layouts[-1].name),
        "model": one_line(model.name),
        "corpus": one_line(plan.corpus.name),
    }
    stages = [_stage_facts(plan, int(number)) | {"keys": each} for number, each in keys.items()]
    return typeset("plan.typ", {"answer": answer, "script": script(model), "stages": stages}, "pdf", lang)


def _stage_facts(plan: Plan, number: int) -> Facts:
    stage, (moves, relocations) = plan.stages[number - 1], plan.changes(number)
    return {
        "number": str(number),
        "name": one_line(stage.layout.name),
        "ratio": figure(stage.ratio),
        "best_ratio": stage.best_ratio and figure(stage.best_ratio),
        "gain": share(plan.gain(number)),
        "setback": plan.setbacks.get(number),
        "marked": [cap_of(move.new.key) for move in moves],
        "moves": [_change_facts(plan, number, move) for move in moves],
        "relocations": [_change_facts(plan, number, relocation) for relocation in relocations],
    }


def _change_facts(plan: Plan, number: int, change: Change) -> Facts:
    return {
        "char": label(change.char),
        "old": change.old and str(change.old),
        "new": str(change.new),
        "was": label(plan.replaced(number, change)),
        "waits": change.waits,
        "is_digit": plan.is_new_digit(number, change),
    }
