"""What a user takes from a run: the report, the folder, the stages, an installer and the tutor."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from kbopt.app.outcome import Outcome, drawing
from kbopt.app.refusals import Facts
from kbopt.errors import InputError
from kbopt.export import export
from kbopt.export.archive import zipped
from kbopt.export.parts import Export
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import format_layout, layout_source, read_layout
from kbopt.optimizer.result_folder import save_result
from kbopt.page.document import page
from kbopt.plan import DEFAULT_STAGE_SIZE
from kbopt.plan.folder import save_plan
from kbopt.plan.run import find_plan
from kbopt.plan.sheets import sheets
from kbopt.plan.stages import Plan
from kbopt.report.command import START_FILE
from kbopt.report.pdf import report_pdf

# A stage grows until each is a gain. At the last size, there is only one.
_STAGE_SIZES = (DEFAULT_STAGE_SIZE, 8, 12, 1000)


def result_zip(outcome: Outcome, lang: str, scratch: Path) -> bytes:
    """The result folder, with every file that its command names."""
    result, start = outcome.result, outcome.result.constraints.start
    files = _saved(partial(save_result, result, report=report_pdf(result, lang)), scratch) | outcome.setup.files
    if start and not layout_source(start):
        files[START_FILE] = format_layout(start).encode()
    return _zipped_folder(result.layout.name, files)


def _saved(save: Callable[[str], Path], scratch: Path) -> dict[str, bytes]:
    """All that the command line would write, its record of the files too."""
    with TemporaryDirectory(dir=scratch) as folder:
        return {path.name: path.read_bytes() for path in sorted(save(folder).iterdir())}


def _zipped_folder(folder: str, files: dict[str, bytes]) -> bytes:
    return zipped({f"{folder}/{name}": content for name, content in files.items()})


@dataclass(frozen=True)
class Goal:
    """The layout to install and learn: the run's own, or the published one that its verdict names."""

    outcome: Outcome
    is_published: bool

    @cached_property
    def layout(self) -> Layout:
        verdict = self.outcome.verdict if self.is_published else None
        return read_layout(verdict.published) if verdict else self.outcome.result.layout

    @cached_property
    def gain(self) -> float:
        return self.outcome.gain(self.layout)

    @cached_property
    def plan(self) -> Plan | None:
        """None if there is nothing to learn."""
        result, known, plan = self.outcome.result, self.outcome.setup.known, None
        for size in _STAGE_SIZES if known.chars != self.layout.chars else ():
            plan = find_plan(
                self.layout, result.corpus, result.model, from_layout=known, stage=size, blend=result.blend
            )
            if not plan.setbacks or self.gain < 0:
                break
        return plan

    def stages(self) -> list[Facts]:
        if (plan := self.plan) is None:
            return []
        return [
            {
                "changes": [{"char": each.char, "waits": each.waits} for each in plan.changes(number)[0]],
                "gain": plan.gain(number),
            }
            for number in range(1, len(plan.layouts))
        ]

    def at(self, stage: int | None) -> Layout:
        """The whole layout, for None."""
        if stage is None:
            return self.layout
        if not (self.plan and 0 <= stage < len(self.plan.layouts)):
            raise InputError(f"`stage`: there is no stage {stage}; choose another.")
        return self.plan.layouts[stage]

    def installer(self, stage: int | None, format: str) -> Export:
        return export(self.at(stage), format, model=self.outcome.result.model)

    def installing(self, stage: int | None, format: str) -> Facts:
        layout, exported = self.at(stage), self.installer(stage, format)
        return {
            "drawing": drawing(layout, self.outcome.setup, before=self.at(stage - 1) if stage else None),
            "omissions": list(map(str, exported.omissions)),
            "install": [vars(step) for step in exported.install],
            "removal": [vars(step) for step in exported.removal],
        }

    def sheets(self, lang: str) -> bytes:
        return sheets(self._needed_plan(), lang)

    def plan_zip(self, format: str, lang: str, scratch: Path) -> bytes:
        """The plan's folder, with each stage's installer and the tutor, since learning outlasts the app."""
        plan = self._needed_plan()
        files = _saved(partial(save_plan, plan, lang=lang), scratch) | {"tutor.html": self.tutor()}
        for number in range(1, len(plan.layouts)):
            exported = self.installer(number, format)
            files[f"stage-{number}/{exported.file_name}"] = exported.content
        return _zipped_folder(f"{self.layout.name}-stages", files)

    def _needed_plan(self) -> Plan:
        if self.plan is None:
            raise InputError("This is the layout that you know, so it has no stages.")
        return self.plan

    def tutor(self) -> bytes:
        """As with `kbopt try`, the counts of a user's own text stay out of a page, which may be passed on."""
        result = self.outcome.result
        corpus = result.corpus if result.corpus.is_builtin else None
        return page(self.plan or self.layout, result.model, corpus).encode()
