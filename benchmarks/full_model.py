"""Search plus proof under the `full` model: freely, and with each limit from 2 to 16 on the keycaps moved.

python benchmarks/full_model.py ../shared
"""

from speed_common import corpora, heading, parser, row, timed

from kbopt import load_corpus, optimize
from kbopt.search.proof import warm_up


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--moves-corpus", default="general", help="the corpus for the limits on moves")
    arguments = options.parse_args()
    runs = [(path.stem, load_corpus(path), None) for path in corpora(arguments.shared)]
    corpus = load_corpus(arguments.moves_corpus)
    runs += [(f"{arguments.moves_corpus}, {moves} moves", corpus, moves) for moves in range(2, 17)]
    warm_up()

    heading("Corpus", "Ratio", "Proved", "Nodes", "Search and proof, s", "CPU, s")
    for name, corpus, moves in runs:
        result, _, cpu = timed(optimize, corpus, "full", max_moves=moves)
        seconds, proved = result.seconds.search + result.seconds.proof, "yes" if result.proven_optimal else "no"
        row(name, f"{result.ratio:.4f}", proved, f"{result.nodes:,}", f"{seconds:.2f}", f"{cpu:.2f}")


if __name__ == "__main__":
    main()
