"""The app's server: how soon a pin gets its layout and its proof, and the memory that a large upload adds.

python benchmarks/app.py ../shared
"""

import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat
from pathlib import Path
from statistics import median

import psutil
from speed_common import heading, parser, row, timed

sys.path.append(str(Path(__file__).parents[1]))
from tests.app.client import App, running_app

# Each is added to those before it, as a user would drag them.
PINS = {"AC01": "ب", "AD08": "س", "AC09": "م", "AB04": "ک", "AC06": "ت"}
RELEARNING = {"15 keys": 15, "Every key": None}
SECONDS_BETWEEN_SAMPLES = 0.005


def pin_seconds(app: App, job: dict) -> tuple[float, float]:
    """Until the first layout, and until the proved result with all that is shown beside it."""
    began = time.perf_counter()
    with app.request("run", job) as response:
        (first, drawn), *_, (last, proved) = [(json.loads(line), time.perf_counter() - began) for line in response]
    assert "drawing" in first and last["answer"]["isProved"]
    return drawn, proved


def upload_cost(app: App, text: bytes, copies: int) -> tuple[float, float]:
    """The seconds, and the MB by which the server's resident memory peaks above what it had."""
    body = chain([json.dumps([["large.txt", len(text) * copies]]).encode() + b"\n"], repeat(text, copies))
    server = psutil.Process(app.process.pid)
    before = peak = server.memory_info().rss
    with ThreadPoolExecutor(1) as pool:
        upload = pool.submit(timed, app.ask, "texts", body)
        while not upload.done():
            peak = max(peak, server.memory_info().rss)
            time.sleep(SECONDS_BETWEEN_SAMPLES)
    answer, seconds, _ = upload.result()
    assert "id" in answer
    return seconds, (peak - before) / 1e6


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--megabytes", type=int, default=100)
    given = options.parse_args()
    text = (given.shared / "corpora" / "news_seraji.txt").read_bytes()
    with tempfile.TemporaryDirectory() as scratch, running_app(Path(scratch)) as app:
        while app.ask("kernels") != "ready":
            time.sleep(0.2)
        # First, before anything has left free memory behind for it to use.
        copies = -(-given.megabytes * 10**6 // len(text))
        seconds, added = upload_cost(app, text, copies)
        heading("Upload, MB", "Seconds", "Memory added, MB")
        row(f"{len(text) * copies / 1e6:.0f}", f"{seconds:.1f}", f"{added:.0f}")

        print()
        heading("After a pin, under `full`", "First layout, s: median", "worst", "Proved, s: median", "worst")
        counted = app.count(("news.txt", text))["id"]
        for name, moves in RELEARNING.items():
            pins = (dict(list(PINS.items())[:number]) for number in range(len(PINS) + 1))
            _, *runs = (pin_seconds(app, {"text": counted, "moves": moves, "pins": each}) for each in pins)
            row(name, *(f"{choose(times):.2f}" for times in zip(*runs, strict=True) for choose in (median, max)))


if __name__ == "__main__":
    main()
