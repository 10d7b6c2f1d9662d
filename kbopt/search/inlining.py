"""How the search's kernels are compiled: without reference counts, and into one piece of code each."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import njit

from kbopt.compiling import compiled

# The kernels allocate nothing, so they can do without reference counts (_nrt), which are slow to compile and to run.
# Inlining keeps their tuples of arrays from being copied, field by field, at each call.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}

unsigned = np.uintp
"""An index of this type spares a hot loop the test for counting from the end."""


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls."""
    return compiled(function, **_OPTIONS)


def inner[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that only kernels may call. It is cached as part of them."""
    return cast(F, njit(function, no_cpython_wrapper=True, **_OPTIONS))


def outer[F: Callable[..., Any]](function: F) -> F:
    """Paste a function that calls large `inner` ones into its caller. Compiled alone, it would compile them again."""
    return cast(F, njit(function, inline="always", **_OPTIONS))
