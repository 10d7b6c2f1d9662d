"""How the kernels are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

import numpy as np
from numba import njit
from numba.core import event

# The kernels allocate nothing, so they can do without reference counts (_nrt), which are slow to compile and to run.
# Inlining keeps their tuples of arrays from being copied, field by field, at each call.
_compile = partial(njit, _nrt=False, error_model="numpy", forceinline=True, no_cfunc_wrapper=True)

unsigned = np.uintp
"""An index of this type spares a hot loop the test for counting from the end."""
variable = cast(Callable[[int], int], np.int64)
"""An integer that is no constant to numba, which would compile each function that gets it once more."""


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls."""
    try:
        return cast(F, _compile(function, nogil=True, cache=True))
    except RuntimeError:  # numba can write neither beside the source nor in the user's cache folder.
        return cast(F, _compile(function, nogil=True))


def inner[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that only kernels of its own file may call. It is cached as part of them."""
    return cast(F, _compile(function, no_cpython_wrapper=True))


@contextmanager
def on_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once if a kernel has to be compiled, and not if all come from the cache."""

    class FirstCompilation(event.Listener):  # type: ignore[misc]
        seen = False

        def on_start(self, _: object) -> None:
            if not self.seen:
                self.seen = True
                notify()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", FirstCompilation()):
        yield
