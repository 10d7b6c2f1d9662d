"""Rebuild the published layouts, their built-in copies and their reports. Run it as `make publish`."""

from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from kbopt import optimize, save_layout, write_report
from kbopt.export import Export, Format, Step, export
from kbopt.files import DATA, write_file
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import format_layout
from kbopt.optimizer.result import Result
from kbopt.report.pdf import write_picture

LAYOUTS = Path(__file__).parent
REPORTS = LAYOUTS.parent / "reports"
RECOMMENDED = "kbopt-full"
SYSTEMS = {Format.XKB: "Linux", Format.KLC: "Windows", Format.KEYLAYOUT: "macOS", Format.KEYMAN: "Keyman"}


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
    """The run of `kbopt optimize news --search ga`."""
    return optimize("news", search="ga")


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
        "The files here are ready to install, without kbopt. Run the commands in the folder that holds the file. "
        "The steps for Windows, macOS and Keyman [have not been tried there](../../docs/install.md#what-was-tried).",
    ]
    for format, exported in exports.items():
        blocks += [
            f"## {SYSTEMS[format]}",
            f"Download [{exported.file_name}]({exported.file_name}). To install it:",
            numbered(exported.install),
            "To remove it:",
            numbered(exported.removal),
        ]
    return "\n\n".join(blocks) + "\n"


def files_of(layout: Layout) -> dict[Path, bytes]:
    """The layout file, the four installable ones and the README."""
    exports = {format: export(layout, format) for format in Format}
    files = {"layout.toml": format_layout(layout).encode(), "README.md": readme(layout, exports).encode()}
    files |= {each.file_name: each.content for each in exports.values()}
    return {LAYOUTS / layout.name / name: content for name, content in files.items()}


def main() -> None:
    results = {name: find(name) for name in PUBLISHED}
    # The built-in copies go first, because every report compares with all built-in layouts.
    for name, result in results.items():
        save_layout(result.layout, DATA / "layouts" / f"{name}.toml", force=True)
    for name, result in results.items():
        for path, content in files_of(result.layout).items():
            write_file(path, content, force=True)
        write_picture(result.layout, result.model, LAYOUTS / name / "picture.png", force=True)
        write_report(result, REPORTS / f"{name}.pdf", force=True)
        print(f"{name}: {result.ratio:.4f}")
    write_report(results[RECOMMENDED], REPORTS / f"{RECOMMENDED}-fa.pdf", lang="fa", force=True)
    write_report(plain := first_posed(), REPORTS / "news-ga.pdf", force=True)
    print(f"news, plain GA: {plain.ratio:.4f}")


if __name__ == "__main__":
    main()
