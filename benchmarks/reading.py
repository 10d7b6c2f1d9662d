"""Counting beside decoding alone, and peak memory as the file grows.

python benchmarks/reading.py ../shared
"""

import argparse
import codecs
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from kbopt.reading.decoding import CHUNK_BYTES
from kbopt.text.corpus import load_corpus, warm_up


def decode(path: Path) -> None:
    """In chunks that stay in the processor's cache, which is faster than decoding the file whole."""
    with path.open("rb") as file:
        for _ in codecs.iterdecode(iter(lambda: file.read(CHUNK_BYTES), b""), "utf-8"):
            pass


def cpu_seconds(job: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()
    job(path)
    return time.process_time() - start


def measure(path: Path, repeats: int) -> list[float]:
    """The least times of decoding and of counting, and this process's peak memory in MB.

    With no repeats, standard input is counted instead, which spares writing gigabytes to the disk.
    """
    warm_up([path])
    if not repeats:
        load_corpus("-")
    runs = [(cpu_seconds(decode, path), cpu_seconds(load_corpus, path)) for _ in range(repeats)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return [*map(min, zip(*runs, strict=True)), peak / 1e6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--megabytes", type=int, default=250)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--one-file", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.one_file:
        print(json.dumps(measure(arguments.shared, arguments.repeats)))
        return

    text = b"".join(path.read_bytes() for path in sorted((arguments.shared / "corpora").glob("*.txt")))
    one_line = text.replace(b"\n", b" ").replace(b"\r", b" ")
    copies = -(-arguments.megabytes * 10**6 // len(text))
    cases = [
        ("Small", text[: text.index(b"\n", 10**5)], 1, arguments.repeats),
        ("Large", text, copies, arguments.repeats),
        ("Large, one line", one_line, copies, arguments.repeats),
        ("Ten times larger, piped", text, 10 * copies, 0),
        ("Ten times larger, one line, piped", one_line, 10 * copies, 0),
    ]
    print("| File | MB | Decoding, s | Counting, s | Ratio | Peak memory, MB | Above the small file's |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    peaks = []
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "text.txt"
        for name, content, times, repeats in cases:
            if repeats:
                with path.open("wb") as file:
                    file.writelines([content] * times)
            command = [sys.executable, __file__, str(path), "--one-file", "--repeats", str(repeats)]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
                assert process.stdin
                process.stdin.writelines([] if repeats else [content] * times)
                *seconds, peak = json.loads(process.communicate()[0])
            peaks.append(peak)
            timing = "| |"
            if seconds and times > 1:
                timing = f"{seconds[0]:.2f} | {seconds[1]:.2f} | {seconds[1] / seconds[0]:.2f}"
            size = len(content) * times / 1e6
            print(f"| {name} | {size:,.1f} | {timing} | {peak:.0f} | {peak - peaks[0]:+.0f} |", flush=True)


if __name__ == "__main__":
    main()
