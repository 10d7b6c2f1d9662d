"""Search plus proof for the phone's model, and for models that a designer might write.

python benchmarks/hard_models.py ../shared

The unit is the CPU time of the plain reference prover on news_seraji, so the figures carry over to other machines.
"""

import tempfile
from pathlib import Path
from statistics import median

from model_files import with_weights
from speed_common import heading, parser, proved, reference, row, seconds_of

from kbopt import load_corpus, optimize


def main() -> None:
    given = parser(__doc__, seeds=3, only=True).parse_args()
    news = given.shared / "corpora" / "news_seraji.txt"
    with tempfile.TemporaryDirectory() as scratch:
        unit = reference(given.shared, news, scratch)["cpu_seconds"]
        print(f"The reference prover took {unit:.1f} s.\n")
        rows = {"`classic`": ("general", "classic")}
        rows |= {f"`{path.stem}`": ("general", path) for path in sorted((given.shared / "models").glob("*.toml"))}
        rows["`phone`"] = news, "phone"
        for grip, other in (("one_finger", "two_thumbs"), ("two_thumbs", "one_finger")):
            alone = with_weights(Path(scratch, f"{grip}.toml"), model="phone", **{grip: 1.0, other: 0.0})
            rows[f"`phone`, `{grip}` alone"] = news, alone

        heading("Model", "Proved", "Nodes", "Seconds", "÷ the reference")
        for name, (text, model) in rows.items():
            if any(word in name for word in given.only):
                corpus = load_corpus(text)
                results = [optimize(corpus, model, blend=0, seed=0)]
                if results[0].proven_optimal:  # A run that uses up its time is not worth repeating.
                    results += [optimize(corpus, model, blend=0, seed=seed) for seed in range(1, given.seeds)]
                seconds = median(map(seconds_of, results))
                row(name, proved(results[0]), f"{results[0].nodes:,}", f"{seconds:.2f}", f"{seconds / unit:.3f}")


if __name__ == "__main__":
    main()
