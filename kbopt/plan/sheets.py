"""The plan's PDF: an overview, and a sheet for each stage to keep beside the keyboard."""

from kbopt.files import one_line
from kbopt.keyboard.characters import label
from kbopt.keyboard.keys import cap_of
from kbopt.plan.stages import Change, Plan
from kbopt.report.facts import script
from kbopt.report.heat_maps import heat_maps
from kbopt.report.numbers import Facts, figure
from kbopt.report.typesetting import typeset


def sheets(plan: Plan, lang: str) -> bytes:
    model = plan.model
    numbered = {str(number): (stage.layout, model) for number, stage in enumerate(plan.stages, 1)}
    keys = heat_maps(numbered, plan.corpus.counts)["layouts"]
    answer = {
        "start": one_line(plan.start.layout.name),
        "start_ratio": figure(plan.start.ratio),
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
        "marked": [cap_of(move.new.key) for move in moves],
        "moves": list(map(_change_facts, moves)),
        "relocations": list(map(_change_facts, relocations)),
    }


def _change_facts(change: Change) -> Facts:
    old = change.old and str(change.old)
    return {"char": label(change.char), "old": old, "new": str(change.new), "waits": change.waits}
