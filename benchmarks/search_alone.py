"""How often the default search reaches the proved optimum without the proof's help, and how soon it ends.

python benchmarks/search_alone.py ../shared
"""

import statistics

from speed_common import corpora, heading, parser, problem_of, row, timed

from kbopt import load_corpus
from kbopt.search.evolution import search
from kbopt.search.proof import prove, warm_up
from kbopt.search.settings import Settings


def main() -> None:
    arguments = parser(__doc__, seeds=20).parse_args()
    warm_up()
    heading("Corpus", "Model", "Seeds at the optimum", "Median CPU, s")
    for path in corpora(arguments.shared):
        corpus = load_corpus(path)
        for model in ("classic", "full"):
            problem, seeds = problem_of(corpus, model), range(arguments.seeds)
            runs = [timed(search, problem, Settings(seed=seed), lambda: False) for seed in seeds]
            found = [(history.best[-1], places) for (places, history), _, _ in runs]
            optimum = prove(problem, min(found, key=lambda pair: pair[0])[1], should_stop=lambda: False).cost
            hits = sum(cost < optimum + 1e-10 for cost, _ in found)
            row(path.stem, model, f"{hits} of {len(found)}", f"{statistics.median(cpu for _, _, cpu in runs):.3f}")


if __name__ == "__main__":
    main()
