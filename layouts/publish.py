"""Rebuild the published layouts, their built-in copies and their reports. Run it as `make publish`."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kbopt import load_problem, optimize, run_experiment, save_layout, write_report
from kbopt.export import Export, Format, export
from kbopt.files import DATA, write_file, write_folder
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import format_layout
from kbopt.optimizer.result import Result
from kbopt.page.document import page
from kbopt.plan.folder import plan_files
from kbopt.plan.run import find_plan
from kbopt.plan.sheets import sheets
from kbopt.plan.stages import Plan
from kbopt.report.pdf import write_picture

LAYOUTS = Path(__file__).parent
REPORTS = LAYOUTS.parent / "reports"
PAGE, PICTURE = "try.html", "picture.png"
SHEETS = {"en": "plan.pdf", "fa": "plan-fa.pdf"}
EXPERIMENT = REPORTS / "news-experiment"
# The study's settings come first, since the others are tested against them.
GA_SETTINGS = [
    {"swaps": swaps, "elite_swaps": elite_swaps, "crossover": crossover}
    for swaps, elite_swaps in ((12, 4), (2, 1))
    for crossover in ("none", "pmx")
]
DESK = {Format.WINDOWS: "Windows", Format.MACOS: "macOS", Format.XKB: "Linux", Format.KMP: "Keyman"}
PHONE = {Format.HELIBOARD: "HeliBoard", Format.FUTO: "FUTO Keyboard", Format.KMP: "Keyman, also on iPhones"}


class Recipe(NamedTuple):
    description: str
    model: str = "full"
    from_layout: str | None = None
    max_moves: int | None = None
    is_plan: bool = False
    """Whether it is found together with its stages. Any other layout is a proved optimum."""
    systems: Mapping[Format, str] = DESK
    """The files to install it with. With none it is only built in, and has no folder."""
    has_page: bool = False
    """The page weighs 1 MB, so it is only where a newcomer starts."""
    reports: tuple[str, ...] = ()
    """Their languages."""


PUBLISHED = {
    "kbopt-15": Recipe("15 keycaps of the standard moved, five at a time", is_plan=True, has_page=True),
    "kbopt-15-legacy": Recipe(
        "15 keycaps of windows-legacy moved, five at a time", from_layout="windows-legacy", is_plan=True, has_page=True
    ),
    "kbopt-full": Recipe("The optimum of the full model", has_page=True, reports=("en", "fa")),
    "kbopt-full-8": Recipe(
        "The best change of 8 keycaps to the standard, under the full model", max_moves=8, systems={}
    ),
    "kbopt-classic": Recipe("The optimum of the classic model", "classic", reports=("en",)),
    "kbopt-phone": Recipe(
        "The optimum of the phone model", "phone", systems=PHONE, has_page=True, reports=("en", "fa")
    ),
    "kbopt-phone-6": Recipe(
        "The best change of 6 letters on a phone", "phone", max_moves=6, systems=PHONE, has_page=True
    ),
}


def find(name: str) -> Result | Plan:
    recipe = PUBLISHED[name]
    model, start, moves = recipe.model, recipe.from_layout, recipe.max_moves

    def described(layout: Layout, ratio: float) -> Layout:
        whose = "stock layout" if layout.is_phone else "standard"
        description = f"{recipe.description}, on kbopt's general counts: {ratio:.4f} of the {whose}'s cost."
        return replace(layout, name=name, description=description)

    if recipe.is_plan:
        plan = find_plan(None, "general", model, from_layout=start, max_moves=moves, name=name, time_limit=600)
        *earlier, last = plan.stages
        return replace(plan, stages=(*earlier, replace(last, layout=described(last.layout, last.ratio))))
    result = optimize("general", model, from_layout=start, max_moves=moves, time_limit=600)
    if not result.proven_optimal:
        raise SystemExit(f"{name} was not proved optimal, so it is not published.")
    return replace(result, layout=described(result.layout, result.ratio))


def layout_of(subject: Result | Plan | Layout) -> Layout:
    return (
        subject if isinstance(subject, Layout) else subject.layouts[-1] if isinstance(subject, Plan) else subject.layout
    )


def report_path(name: str, lang: str) -> Path:
    return REPORTS / (f"{name}.pdf" if lang == "en" else f"{name}-{lang}.pdf")


def first_posed() -> Result:
    """The run of `kbopt optimize news --model classic --search ga`."""
    return optimize("news", "classic", search="ga")


def publish_experiment() -> None:
    shutil.rmtree(EXPERIMENT, ignore_errors=True)  # It would otherwise resume, and keep the runs of older code.
    run_experiment(load_problem("news", "classic"), GA_SETTINGS, folder=EXPERIMENT)


def files_of(subject: Plan | Layout) -> dict[str, bytes]:
    """All of a folder but what is drawn: the layout's or the plan's own files, the installers and the README."""
    layout = layout_of(subject)
    recipe, stages = PUBLISHED[layout.name], subject.layouts[1:] if isinstance(subject, Plan) else [layout]
    exports = [[export(stage, format) for format in recipe.systems] for stage in stages]
    texts = {"layout.toml": format_layout(layout), "README.md": readme(subject, recipe, exports)}
    texts |= plan_files(subject) if isinstance(subject, Plan) else {}
    installers = {each.file_name: each.content for of_stage in exports for each in of_stage}
    return {name: text.encode() for name, text in texts.items()} | installers


def readme(subject: Plan | Layout, recipe: Recipe, exports: list[list[Export]]) -> str:
    layout, systems = layout_of(subject), list(recipe.systems.values())
    links = [[f"[{each.file_name}]({each.file_name})" for each in of_stage] for of_stage in exports]
    if isinstance(subject, Plan):
        persian = f"[راهنمای فارسی](../../docs/learning.fa.md) · [برگه‌های فارسی]({SHEETS['fa']})"
        lead = (
            f"For typists of `{subject.start.layout.name}`: **{subject.gain():.1%} less effort** by kbopt's model, in "
            f"{len(exports)} stages. No key moves twice, so you can stop at any stage."
        )
        steps = (
            f"1. Download [{PAGE}]({PAGE}) and open it in a browser. It teaches one stage after another.\n"
            f"2. Print [{SHEETS['en']}]({SHEETS['en']}), which has a sheet for each stage.\n"
            "3. When you have learnt a stage, take its file for your system."
        )
        rows = [[str(number), f"{subject.gain(number):.1%}", *row] for number, row in enumerate(links, 1)]
        files = table(["Stage", "Effort saved", *systems], rows)
    else:
        section = "گوشی" if layout.is_phone else "نصب-چیدمان"
        persian, lead = f"[راهنمای نصب به فارسی](../../docs/install.md#{section})", layout.description
        trying = f"To try it first, download [{PAGE}]({PAGE}) and open it in a browser. " * recipe.has_page
        steps, files = f"{trying}To install it, take the one file for your system or app.", table(systems, links)
    blocks = [
        f"# {layout.name}",
        persian,
        lead,
        f"![The keys of {layout.name}]({PICTURE})",
        steps,
        files,
        *(
            f"{system} leaves out {each}."
            for system, file in zip(systems, exports[-1], strict=True)
            for each in file.omissions
        ),
        "On GitHub, open a link and choose **Download raw file**. You do not need kbopt. The page on "
        "[installing](../../docs/install.md) has the steps for each system, how to remove a layout, and "
        "[what was never tried](../../docs/install.md#what-was-tried) on the real system.",
    ]
    return "\n\n".join(blocks) + "\n"


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def publish(name: str, found: Result | Plan) -> None:
    recipe, folder = PUBLISHED[name], LAYOUTS / name
    subject = found if isinstance(found, Plan) else found.layout
    shutil.rmtree(folder, ignore_errors=True)  # A stage's files hold its number, so others might be left behind.
    if recipe.systems:
        drawn = {file: sheets(found, lang) for lang, file in SHEETS.items()} if isinstance(found, Plan) else {}
        write_folder(folder, files_of(subject) | drawn)
        write_picture(layout_of(found), found.model, folder / PICTURE)
    if recipe.has_page:
        write_file(folder / PAGE, page(subject, found.model))
    for lang in recipe.reports:
        write_report(
            found if isinstance(found, Result) else layout_of(found), report_path(name, lang), lang=lang, force=True
        )


def main() -> None:
    found = {name: find(name) for name in PUBLISHED}
    # The built-in copies go first, because every report compares with all built-in layouts.
    for name, each in found.items():
        save_layout(layout_of(each), DATA / "layouts" / f"{name}.toml", force=True)
    for name, each in found.items():
        publish(name, each)
        print(f"{name}: {layout_of(each).description}")
    write_report(plain := first_posed(), REPORTS / "news-ga.pdf", force=True)
    print(f"news, plain GA: {plain.ratio:.4f}")
    publish_experiment()


if __name__ == "__main__":
    main()
