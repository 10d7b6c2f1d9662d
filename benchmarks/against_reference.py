"""Search plus proof beside the plain reference prover, corpus by corpus, and a whole run's peak memory.

python benchmarks/against_reference.py ../shared
"""

import json
import statistics
import tempfile

from speed_common import corpora, heading, parser, reference, row, run_python


def main() -> None:
    arguments = parser(__doc__, seeds=3).parse_args()
    heading("Corpus", "Reference, s", "kbopt, s", "Times as fast", "Peak memory, MB")
    with tempfile.TemporaryDirectory() as scratch:
        command = "-m", "kbopt", "optimize", "--no-report", "--json"
        for number, corpus in enumerate(corpora(arguments.shared)):
            if number == 0:
                run_python(*command, corpus, scratch=scratch)  # Compiles, which would count toward the memory.
            plain = reference(arguments.shared, corpus, scratch)
            runs = [run_python(*command, corpus, "--seed", seed, scratch=scratch) for seed in range(arguments.seeds)]
            results = [json.loads(printed) for printed, _, _ in runs]
            for result in results:
                assert result["proven_optimal"]
                assert abs(result["cost"]["total"] - plain["optimum"]) < 1e-9
            ours = statistics.median(result["seconds"]["search"] + result["seconds"]["proof"] for result in results)
            theirs, memory = plain["cpu_seconds"], max(memory for _, _, memory in runs)
            row(corpus.stem, f"{theirs:.2f}", f"{ours:.3f}", f"{theirs / ours:.1f}", f"{memory:.0f}")


if __name__ == "__main__":
    main()
