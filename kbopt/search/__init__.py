"""Search and proof for quadratic assignment problems, over arrays alone.

`problem` states the task and needs no numba, `swaps` scores and improves solutions, `blocks` supplies larger
moves, and `proof` finds the optimum.
"""
