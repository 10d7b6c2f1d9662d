"""Search plus proof beside the plain reference prover, corpus by corpus, and a whole run's peak memory.

python benchmarks/against_reference.py ../shared

The reference has one thread, so the ratio is of CPU times.
"""

import tempfile
from statistics import median

from speed_common import corpora, heading, parser, problem_of, reference, row, run_python, silent, timed

from kbopt import load_corpus
from kbopt.search.proof import warm_up
from kbopt.search.settings import Settings
from kbopt.search.solver import solve


def main() -> None:
    arguments = parser(__doc__, seeds=3).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        command, paths = ("-m", "kbopt", "optimize", "--model", "classic", "--no-report"), corpora(arguments.shared)
        # Before this process grows, since a child's peak begins at its parent's. The first run compiles.
        _, *memories = [run_python(*command, path, scratch=scratch)[2] for path in (paths[0], *paths)]
        warm_up()
        heading("Corpus", "Reference, CPU s", "kbopt, CPU s", "Times as fast", "Peak memory, MB")
        for path, memory in zip(paths, memories, strict=True):
            plain, problem = reference(arguments.shared, path, scratch), problem_of(load_corpus(path), "classic")
            runs = [timed(solve, problem, Settings(seed=seed), silent) for seed in range(arguments.seeds)]
            solutions, _, cpus = zip(*runs, strict=True)
            assert all(each.proven and abs(each.lower_bound - plain["optimum"]) < 1e-9 for each in solutions)
            theirs, ours = plain["cpu_seconds"], median(cpus)
            row(path.stem, f"{theirs:.2f}", f"{ours:.3f}", f"{theirs / ours:.0f}", f"{memory:.0f}")


if __name__ == "__main__":
    main()
