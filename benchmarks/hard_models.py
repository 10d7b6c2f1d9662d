"""Search plus proof for the phone's model, and for models that a designer might write.

python benchmarks/hard_models.py ../shared

The unit is the CPU time of the plain reference prover on news_seraji, so the figures carry over to other machines.
"""

import tempfile
from pathlib import Path
from statistics import median

from model_files import with_weights
from speed_common import heading, parser, proved, reference, row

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
        one_finger = with_weights(Path(scratch, "one_finger.toml"), model="phone", one_finger=1.0, two_thumbs=0.0)
        rows["`phone`, `one_finger` alone"] = news, one_finger

        heading("Model", "Proved", "Nodes", "Seconds", "÷ the reference")
        for name, (text, model) in rows.items():
            if any(word in name for word in given.only):
                corpus = load_corpus(text)
                results = [optimize(corpus, model, blend=0, seed=seed) for seed in range(given.seeds)]
                seconds = median(result.seconds.search + result.seconds.proof for result in results)
                row(name, proved(results[0]), f"{results[0].nodes:,}", f"{seconds:.2f}", f"{seconds / unit:.3f}")


if __name__ == "__main__":
    main()
