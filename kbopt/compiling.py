"""Compiling with numba, for every package that has kernels."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import numpy as np
from numba import njit
from numba.core import event

variable = cast(Callable[[int], int], np.int64)
"""An integer that is no constant to numba, which would compile each function that gets it once more."""


def compiled[F: Callable[..., Any]](function: F, **options: object) -> F:
    """Compile a function, and keep the code for the next run wherever numba can."""
    try:
        return cast(F, njit(function, nogil=True, cache=True, **options))
    except RuntimeError:  # numba can write neither beside the source nor in the user's cache folder.
        return cast(F, njit(function, nogil=True, **options))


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
