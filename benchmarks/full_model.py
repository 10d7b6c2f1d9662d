"""`optimize` under the `full` model: freely, and with limits on the keycaps moved.

python benchmarks/full_model.py ../shared
"""

from speed_common import corpora, heading, parser, proved, row, timed

from kbopt import load_corpus, optimize
from kbopt.search.proof import warm_up


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--moves-corpus", default="general", help="the corpus for the limits on moves")
    arguments = options.parse_args()
    runs = [(path.stem, load_corpus(path), None) for path in corpora(arguments.shared)]
    corpus = load_corpus(arguments.moves_corpus)
    runs += [(f"{arguments.moves_corpus}, {moves} moves", corpus, moves) for moves in (2, 4, 8, 12, 16)]

    heading("Corpus", "Ratio", "Proved", "Nodes", "CPU, s")
    warm_up()
    for name, corpus, moves in runs:
        result, _, cpu = timed(optimize, corpus, "full", max_moves=moves)
        row(name, f"{result.ratio:.4f}", proved(result), f"{result.nodes:,}", f"{cpu:.1f}")


if __name__ == "__main__":
    main()
