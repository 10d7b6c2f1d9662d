"""How a layout made from a short text does on the rest of its source, and how often the verdict is right.

python benchmarks/short_texts.py ../shared

Layouts come from the default search without its proof, which takes most of the time and seldom changes them.
"""

import statistics
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from speed_common import heading, parser, row

from kbopt import load_corpus, load_layout, optimize
from kbopt.cost.evaluator import load_evaluator
from kbopt.optimizer.task import make_task
from kbopt.optimizer.verdict import verdict_on
from kbopt.search.evolution import search
from kbopt.text.counts import Counts

SOURCES = {
    "news_ntrex": "news",
    "wiki_pquad": "wiki",
    "talk_commonvoice": "talk",
    "tech_linuxandlife": "tech",
    "mixed_perdt": "mixed",
}
GENRES = ("news", "wiki", "talk", "tech")
SIZES, SLICES = (3_000, 12_000, 50_000), 4


def mixed(*parts: tuple[Counts, float]) -> Counts:
    """Each part scaled to so many letters, in millionths."""
    return Counts(
        sum((counts.trigrams * (1e6 * letters / counts.letter_total)).astype(int) for counts, letters in parts)
    )


def main() -> None:
    shared, published = parser(__doc__).parse_args().shared, load_layout("kbopt-full")
    like = optimize(time_limit=0.01)
    excesses, verdicts = defaultdict(lambda: defaultdict(list)), defaultdict(list)

    def found(counts):
        task = make_task(like.evaluator.on(counts), like.constraints)
        slots, _ = search(task.problem, like.settings, lambda: False)
        return task.layout(task.settle(slots), "found")[0]

    with tempfile.TemporaryDirectory() as folder:

        def counted(text):
            (path := Path(folder) / "text.txt").write_text(text, "utf-8")
            return load_corpus(path)

        for source, genre in SOURCES.items():
            text = (shared / "corpora" / f"{source}.txt").read_text("utf-8")
            others = mixed(*((load_corpus(other).counts, 1) for other in GENRES if other != genre))
            from_others = found(others)
            for size in SIZES:
                for start in range(0, len(text) - size, (len(text) - size) // SLICES + 1):
                    own, rest = counted(text[start : start + size]), counted(text[:start] + text[start + size :]).counts
                    run, on_the_rest = load_evaluator(own, like.model, blend=None), like.evaluator.on(rest)
                    layouts = {
                        "Own text alone": found(own.counts),
                        "Other genres alone": from_others,
                        "Own text and other genres": found(
                            mixed((own.counts, own.counts.letter_total), (others, run.blend))
                        ),
                        "The default": found(run.counts),
                        "`kbopt-full`": published,
                    }
                    costs = {name: on_the_rest.cost(layout)["total"] for name, layout in layouts.items()}
                    best = min(on_the_rest.cost(found(rest))["total"], *costs.values())
                    verdict = verdict_on(replace(like, evaluator=run, layout=layouts["The default"], early_trial=None))
                    costs["What the verdict advises"] = costs["The default" if verdict.beats else "`kbopt-full`"]
                    verdicts[size].append((verdict.beats, costs["The default"] < costs["`kbopt-full`"]))
                    for name, cost in costs.items():
                        excesses[name][size].append(cost / best - 1)

    heading("Above the best found for the rest, by the text's characters", *(f"{size:,}" for size in SIZES))
    for name, by_size in excesses.items():
        row(name, *(f"{statistics.mean(by_size[size]):.2%}" for size in SIZES))
    for advice, beats in (("Keep yours", True), ("Take the published one", False)):
        right = [[said == was for said, was in verdicts[size] if said == beats] for size in SIZES]
        row(f'"{advice}" was right', *(f"{sum(each)} of {len(each)}" for each in right))


if __name__ == "__main__":
    main()
