"""Reading a folder of many small files, beside only opening and decoding them.

python benchmarks/many_files.py ../shared
"""

import itertools
import tempfile
from pathlib import Path

from speed_common import corpora, heading, parser, row, timed

from kbopt.text.corpus import load_corpus, warm_up

CHARACTERS, FILES_IN_A_FOLDER = 300, 1000


def write_files(folder: Path, text: str, number: int) -> None:
    starts = itertools.cycle(range(0, len(text) - CHARACTERS, CHARACTERS))
    for file, start in zip(range(number), starts, strict=False):
        path = folder / f"{file // FILES_IN_A_FOLDER:03}" / f"{file:06}.txt"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text[start : start + CHARACTERS], "utf-8")


def decode(folder: Path) -> None:
    for path in folder.glob("*/*"):
        path.read_text("utf-8")


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--files", type=int, default=50_000)
    arguments = options.parse_args()
    text = "".join(path.read_text("utf-8") for path in corpora(arguments.shared))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, text, arguments.files)
        warm_up([folder])
        _, _, decoding = timed(decode, folder)
        corpus, wall, counting = timed(load_corpus, folder)
    heading("Files counted", "Skipped", "Decoding, CPU s", "Counting, CPU s", "Counting, s", "Ratio")
    figures = (f"{figure:.1f}" for figure in (decoding, counting, wall, counting / decoding))
    row(f"{corpus.formats.total():,}", len(corpus.skipped), *figures)


if __name__ == "__main__":
    main()
