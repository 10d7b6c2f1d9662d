"""Peak memory as a proof goes on, for a random problem of 33 items that is far out of its reach.

python benchmarks/proof_memory.py
"""

import tempfile

from speed_common import heading, parser, row, run_python

PROBE = """
import sys, time
import numpy as np
from kbopt.search.problem import Problem
from kbopt.search.proof import prove, warm_up
warm_up()
linear, flows, distances = np.random.default_rng(0).random((3, 33, 33))
end = time.perf_counter() + float(sys.argv[1])
problem = Problem(linear, flows[None], distances[None])
proof = prove(problem, np.arange(33), should_stop=lambda: time.perf_counter() >= end)
assert not proof.proven
print(proof.nodes, time.perf_counter() - end)
"""


def main() -> None:
    options = parser(__doc__, shared=False)
    options.add_argument("--seconds", type=float, nargs="+", default=[1, 5, 15])
    arguments = options.parse_args()
    heading("Time limit, s", "Nodes", "Peak memory, MB", "Stopped late by, ms")
    with tempfile.TemporaryDirectory() as scratch:
        run_python("-c", PROBE, 0, scratch=scratch)  # Compiles, which would count toward the memory.
        for seconds in arguments.seconds:
            printed, _, memory = run_python("-c", PROBE, seconds, scratch=scratch)
            nodes, late = printed.split()
            row(f"{seconds:g}", f"{int(nodes):,}", f"{memory:.1f}", f"{float(late) * 1000:.0f}")


if __name__ == "__main__":
    main()
