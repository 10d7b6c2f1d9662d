"""Rebuild the published layouts, their built-in copies and their reports. Run it as `make publish`."""

import shutil
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from kbopt import (
    load_corpus,
    load_layout,
    load_model,
    load_problem,
    optimize,
    run_experiment,
    save_layout,
    write_report,
)
from kbopt.export import Export, Format, Step, export
from kbopt.files import DATA, write_file, write_folder
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import format_layout
from kbopt.optimizer.result import Result
from kbopt.page.document import write_page
from kbopt.plan import DEFAULT_STAGE_SIZE
from kbopt.plan.folder import plan_files
from kbopt.plan.sheets import sheets
from kbopt.plan.stages import Plan, make_plan
from kbopt.report.pdf import write_picture

LAYOUTS = Path(__file__).parent
REPORTS = LAYOUTS.parent / "reports"
RECOMMENDED = "kbopt-full"
PAGE = "try.html"
PLAN = LAYOUTS / f"{RECOMMENDED}-plan"
PLAN_SHEETS = {"en": "plan.pdf", "fa": "plan-fa.pdf"}
EXPERIMENT = REPORTS / "news-experiment"
# The study's settings come first, since the others are tested against them.
GA_SETTINGS = [
    {"swaps": swaps, "elite_swaps": elite_swaps, "crossover": crossover}
    for swaps, elite_swaps in ((12, 4), (2, 1))
    for crossover in ("none", "pmx")
]
SYSTEMS = {Format.WINDOWS: "Windows", Format.MACOS: "macOS", Format.XKB: "Linux", Format.KMP: "Phones, with Keyman"}
SOURCES = {
    Format.KLC: "For Microsoft Keyboard Layout Creator",
    Format.KEYLAYOUT: "For macOS or Ukelele, without the bundle",
    Format.KEYMAN: "A Keyman project, to change and build",
    Format.KMN: "The Keyman source alone",
}


class Recipe(NamedTuple):
    model: str
    max_moves: int | None
    description: str


PUBLISHED = {
    "kbopt-full": Recipe("full", None, "The optimum of the full model"),
    "kbopt-full-8": Recipe("full", 8, "The best change of 8 keycaps to the standard, under the full model"),
    "kbopt-classic": Recipe("classic", None, "The optimum of the classic model"),
}


def find(name: str) -> Result:
    recipe = PUBLISHED[name]
    result = optimize("general", recipe.model, max_moves=recipe.max_moves, time_limit=600)
    if not result.proven_optimal:
        raise SystemExit(f"{name} was not proved optimal, so it is not published.")
    description = f"{recipe.description}, on kbopt's general counts: {result.ratio:.4f} of the standard's cost."
    return replace(result, layout=replace(result.layout, name=name, description=description))


def first_posed() -> Result:
    """The run of `kbopt optimize news --model classic --search ga`."""
    return optimize("news", "classic", search="ga")


def publish_experiment() -> None:
    shutil.rmtree(EXPERIMENT, ignore_errors=True)  # It would otherwise resume, and keep the runs of older code.
    run_experiment(load_problem("news", "classic"), GA_SETTINGS, folder=EXPERIMENT)


def numbered(steps: tuple[Step, ...]) -> str:
    items = []
    for number, step in enumerate(steps, 1):
        items.append(f"{number}. {step.text}")
        if step.lines:
            items.append(indent("\n".join(["```", *step.lines, "```"]), "   "))
    return "\n\n".join(items)


def readme(layout: Layout, exports: dict[Format, Export]) -> str:
    blocks = [
        f"# {layout.name}",
        "[راهنمای نصب به فارسی](../../docs/install.md#نصب-چیدمان)",
        layout.description,
        f"![The keys of {layout.name}](picture.png)",
        f"To try it first, download [{PAGE}]({PAGE}) and open it in a browser. To install it, take the one file for "
        "your system; you do not need kbopt. These files were "
        "[never tried on Windows, macOS or a phone](../../docs/install.md#what-was-tried).",
    ]
    for format, system in SYSTEMS.items():
        exported = exports[format]
        blocks += [
            f"## {system}",
            f"Download {link(exported)}. To install it:",
            numbered(exported.install),
            "To remove it:",
            numbered(exported.removal),
        ]
    others = (
        f"| {link(exports[format])} | {use}.{''.join(f' Left out {each}.' for each in exports[format].omissions)} |"
        for format, use in SOURCES.items()
    )
    blocks += ["## For other tools", "\n".join(["| File | What it is |", "|---|---|", *others])]
    return "\n\n".join(blocks) + "\n"


def link(exported: Export) -> str:
    return f"[{exported.file_name}]({exported.file_name})"


def files_of(layout: Layout) -> dict[Path, bytes]:
    """The layout file, its exports and the README."""
    exports = {format: export(layout, format) for format in Format}
    files = {"layout.toml": format_layout(layout).encode(), "README.md": readme(layout, exports).encode()}
    files |= {each.file_name: each.content for each in exports.values()}
    return {LAYOUTS / layout.name / name: content for name, content in files.items()}


def find_plan() -> Plan:
    model = load_model()
    return make_plan(model.standard, load_layout(RECOMMENDED), load_corpus(), model, DEFAULT_STAGE_SIZE)


def files_of_plan(plan: Plan) -> dict[str, bytes]:
    """The plan's own files, each stage's file for each system, and the README."""
    files = {name: text.encode() for name, text in plan_files(plan).items()}
    table = [
        "| Stage, مرحله | Ratio, نسبت | Windows, ویندوز | macOS, مک | Linux, لینوکس | Phones, گوشی |",
        "|---" * (2 + len(SYSTEMS)) + "|",
    ]
    for number, stage in enumerate(plan.stages, 1):
        exports = [export(stage.layout, format) for format in SYSTEMS]
        files |= {each.file_name: each.content for each in exports}
        table.append(f"| {number} | {stage.ratio:.4f} | {' | '.join(map(link, exports))} |")
    blocks = [
        f"# From the standard to {RECOMMENDED}, in {len(plan.stages)} stages",
        f"[راهنمای فارسی](../../docs/learning.fa.md) · [برگه‌های فارسی]({PLAN_SHEETS['fa']})",
        f"Download [{PAGE}]({PAGE}) and open it in a browser: it teaches one stage after another. "
        f"[{PLAN_SHEETS['en']}]({PLAN_SHEETS['en']}) has a sheet for each. When you have learnt a stage, take its file "
        "for your system and [install it](../../docs/install.md). You do not need kbopt.",
        "\n".join(table),
    ]
    return files | {"README.md": ("\n\n".join(blocks) + "\n").encode()}


def publish_plan(plan: Plan) -> None:
    # The stages' names hold their number, so a plan of another length would leave files behind.
    shutil.rmtree(PLAN, ignore_errors=True)
    write_folder(PLAN, files_of_plan(plan) | {name: sheets(plan, lang) for lang, name in PLAN_SHEETS.items()})
    write_page(plan, PLAN / PAGE)


def main() -> None:
    results = {name: find(name) for name in PUBLISHED}
    # The built-in copies go first, because every report compares with all built-in layouts.
    for name, result in results.items():
        save_layout(result.layout, DATA / "layouts" / f"{name}.toml", force=True)
    for name, result in results.items():
        for path, content in files_of(result.layout).items():
            write_file(path, content, force=True)
        write_page(result.layout, LAYOUTS / name / PAGE, model=result.model, force=True)
        write_picture(result.layout, result.model, LAYOUTS / name / "picture.png", force=True)
        write_report(result, REPORTS / f"{name}.pdf", force=True)
        print(f"{name}: {result.ratio:.4f}")
    publish_plan(find_plan())
    write_report(results[RECOMMENDED], REPORTS / f"{RECOMMENDED}-fa.pdf", lang="fa", force=True)
    write_report(plain := first_posed(), REPORTS / "news-ga.pdf", force=True)
    print(f"news, plain GA: {plain.ratio:.4f}")
    publish_experiment()


if __name__ == "__main__":
    main()
