"""kbopt beside ilp-keyboard-layout-optimization, which hands a layout problem to the SCIP solver.

python benchmarks/layout_peer.py ../shared

Both get the same costs: `full`, for English text, cut down to the commonest keycaps and the easiest keys.
"""

from string import ascii_letters

import numpy as np
from ilp_keyboard_layout_optimization.data_aquisition.chars import Chars
from ilp_keyboard_layout_optimization.ilp import KeyboardOptimization
from speed_common import heading, parser, problem_of, row, silent, timed

from kbopt import load_corpus, load_model
from kbopt.search.problem import Problem
from kbopt.search.proof import warm_up
from kbopt.search.settings import Settings
from kbopt.search.solver import solve


def cut_down(problem: Problem, size: int) -> Problem:
    items = np.argsort(-problem.linear.sum(axis=1), kind="stable")[:size]
    slots = np.argsort(problem.linear.sum(axis=0), kind="stable")[:size]
    flows, distances = problem.flows[:, items][:, :, items], problem.distances[:, slots][:, :, slots]
    return Problem(problem.linear[np.ix_(items, slots)], flows, distances)


def as_peers_model(problem: Problem) -> KeyboardOptimization:
    arrays, names = problem.arrays, ascii_letters[: problem.size]
    peer = KeyboardOptimization(Chars(names), tuple(range(problem.size)))
    # The peer charges each pair in both orders.
    pairs = np.einsum("tij,tab->ijab", arrays.flows, arrays.distances) / 2
    peer.set_up_model(
        {(i, a): arrays.linear[names.index(i), a] for i, a in peer.char_pos_assigns_keys},
        {(i, j, a, b): pairs[names.index(i), names.index(j), a, b] for i, j, a, b in peer.quad_char_pos_assigns_keys},
    )
    return peer


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--sizes", type=int, nargs="+", default=[6, 8, 10, 14])
    options.add_argument("--seconds", type=float, default=60.0, help="the peer's limit, apart from building its model")
    given = options.parse_args()
    model = load_model("full", standard="xkb:us")
    corpus = load_corpus(given.shared / "languages" / "english.txt", alphabet=model.alphabet)
    whole = problem_of(corpus, model)
    warm_up()

    heading("Keycaps", "kbopt: CPU to the proof, s", "The peer: CPU, s", "Proved", "Its cost above the optimum")
    for size in given.sizes:
        problem = cut_down(whole, size)
        ours, _, our_cpu = timed(solve, problem, Settings(), silent)
        assert ours.proven
        scip = as_peers_model(problem).model
        scip.hideOutput()
        scip.setParam("limits/time", given.seconds)
        _, _, cpu = timed(scip.optimize)
        proved = scip.getStatus() == "optimal"
        assert not proved or abs(scip.getObjVal() - ours.lower_bound) < 1e-5
        excess = f"{abs(scip.getObjVal() / ours.lower_bound - 1):.1%}" if scip.getNSols() else "no layout"
        row(size, f"{our_cpu:.2f}", f"{cpu:.1f}", "yes" if proved else "no", excess)


if __name__ == "__main__":
    main()
