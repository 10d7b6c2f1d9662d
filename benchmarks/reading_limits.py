"""A file just within each limit of the reader and one far past it, under a cap on memory and time. Needs POSIX.

python benchmarks/reading_limits.py [PART OF A NAME]
"""

import bz2
import gzip
import io
import multiprocessing
import os
import random
import resource
import sys
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from kbopt.errors import InputError
from kbopt.reading import limits
from kbopt.text.corpus import load_corpus, warm_up

MEMORY_CAP, CPU_CAP = 3 * 2**30, 60
SAMPLE = Path(__file__).parents[1] / "corpus" / "sample.txt"
TEXT = " ".join(SAMPLE.read_text("utf-8").split())
CUE = f"1\n00:00:01,000 --> 00:00:02,000\n{TEXT[:40]}\n\n"
TELEGRAM_PAGE = '<html><div class="page_wrap"><div class="history"><div class="text">'

type Content = Iterator[bytes]


def repeated(before: str, unit: str, characters: float, after: str = "") -> Content:
    yield before.encode()
    times = max(1, 2**16 // len(unit))
    yield from [(unit * times).encode()] * int(characters / len(unit) / times)
    yield after.encode()


def nested(opening: str, closing: str, depth: int) -> Content:
    yield f'{opening * depth}"{TEXT}"{closing * depth}'.encode()


def layers(number: int) -> Content:
    yield gzip.compress(next(layers(number - 1))) if number else TEXT.encode()


def bomb(compress: Callable[[bytes], bytes], megabytes: int) -> Content:
    yield from [compress("سلام ".encode() * (10**7 // 9))] * (megabytes // 10)


def zipped(name: str, content: Content, empty_members: int = 0) -> Content:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(name, "w") as member:
            member.writelines(content)
        for number in range(empty_members):
            archive.writestr(str(number), "", zipfile.ZIP_STORED)
    yield file.getvalue()


def endless_tar(members: int) -> Content:
    yield from [tarfile.TarInfo("empty").tobuf()] * members


def large_inner_zip() -> Content:
    """Noise keeps it under the limit on expansion."""
    yield gzip.compress(b"PK\3\4" + random.Random(0).randbytes(20_000_000), 1)
    yield from [gzip.compress(bytes(10**8))] * (limits.PIPED_ZIP_BYTES // 10**8 + 1)


def cases() -> Iterator[tuple[str, bool, Content]]:
    """A file's name, whether it should be read, and its content."""
    for within, size in ((True, 0.98 * limits.VALUE_CHARACTERS), (False, 5 * limits.VALUE_CHARACTERS)):
        yield "string.json", within, repeated('{"text": "', TEXT, size, '"}')
        yield "message.json", within, repeated('{"messages": [{"date_unixtime": 1, "text": "', TEXT, size, '"}]}')
        yield "message.html", within, repeated(TELEGRAM_PAGE, TEXT, size, "</div>")
        yield "row.csv", within, repeated("", TEXT, size)
        yield "line.md", within, repeated("", TEXT, size)
        yield "picture.html", within, repeated(f'<html>{TEXT}<img src="', "A", size, '">')
        yield "script.html", within, repeated(f"<html>{TEXT}<script>", "a<b;", size, "</script>")
        yield "tag.xml", within, repeated('<t a="', "A", size, f'">{TEXT}</t>')
        yield "wiki-page.xml", within, repeated("<mediawiki><page><text>", TEXT, size, "</text></page></mediawiki>")
    for within, factor in ((True, 0.98), (False, 5)):
        yield "film.srt", within, repeated("", CUE, factor * limits.SUBTITLE_CHARACTERS)
        yield "words.tsv", within, repeated(f"سلام\t{int(factor * limits.WORD_LIST_CHARACTERS / 5)}", "\n", 0)
    for within, depth in ((True, limits.NESTING), (False, 10**7)):
        yield "deep.json", within, nested("[", "]", depth)
        yield "deep.xml", within, nested("<t>", "</t>", depth)
    yield "layers.gz", True, layers(limits.LAYERS)
    yield "layers.gz", False, layers(500)
    yield "members.zip", True, zipped("text", repeated(TEXT, " ", 0), limits.MEMBERS - 1)
    yield "members.zip", False, zipped("text", repeated(TEXT, " ", 0), limits.MEMBERS)
    yield "members.tar", False, endless_tar(2 * limits.MEMBERS)
    yield "bomb.gz", True, bomb(gzip.compress, limits.FREE_BYTES // 10**6)
    yield "bomb.gz", False, bomb(gzip.compress, 10**4)
    yield "bomb.bz2", False, bomb(bz2.compress, 10**6)
    yield "bomb.docx", False, zipped("word/document.xml", repeated("<d>", "<p/>", 6e8))
    yield "inner-zip.gz", False, large_inner_zip()


def read(path: Path) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP, CPU_CAP))
    start, refused = time.process_time(), False
    try:
        outcome = f"{load_corpus(path).counts.letter_total:,} letters"
    except InputError as error:
        outcome, refused = str(error).removeprefix(f"{path}: ").split(";")[0], True
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{time.process_time() - start:.1f} | {peak / 1e6:.0f} | {outcome} |", flush=True)
    os._exit(2 * refused)


def main() -> None:
    warm_up([SAMPLE])
    print("| File | Limit | MB | CPU seconds | Peak memory, MB | Outcome |\n|---|---|---:|---:|---:|---|")
    failed = []
    for name, within, content in cases():
        if "".join(sys.argv[1:2]) not in name:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / name
            with path.open("wb") as file:
                file.writelines(content)
            print(
                f"| {name} | {'within' if within else 'past'} | {path.stat().st_size / 1e6:.1f} | ", end="", flush=True
            )
            child = multiprocessing.get_context("fork").Process(target=read, args=[path])
            child.start()
            child.join()
        if child.exitcode != (0 if within else 2):
            failed.append(name)
    if failed:
        sys.exit(f"Not as expected: {', '.join(failed)}")


if __name__ == "__main__":
    main()
