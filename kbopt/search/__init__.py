"""Search and proof for quadratic assignment problems, over arrays alone.

`problem` states the task and needs no numba, `swaps` scores and improves solutions, `blocks` supplies larger
moves, `evolution` runs the GA, `proof` finds the optimum, and `solver` does one after the other.
docs/proof.md explains the proof and its words.
"""
