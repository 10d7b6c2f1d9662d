"""Compiling with numba, for every package that has kernels."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, cast

import numba
import numpy as np
from numba.core import caching, event
from numba.core.runtime import rtsys

from kbopt.caching import cache_name

variable = cast(Callable[[int], int], np.int64)
"""An integer that is no constant to numba, which would compile each function that gets it once more."""


def compiled[F: Callable[..., Any]](function: F, **options: object) -> F:
    """Compile a function, and keep the code for the next run wherever numba can."""
    dispatcher = numba.njit(function, nogil=True, **options)
    with suppress(RuntimeError):  # numba can write neither beside the source nor in the user's cache folder.
        dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """numba's own cache watches only the kernel's file, not those that it inlines, and raises when it is damaged."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        name = cache_name(function, numba.__version__)
        # In the name, since numba writes the index first: a run killed after that would leave it on the old code.
        self._cache_file = caching.IndexDataCacheFile(self.cache_path, name, name)

    def load_overload(self, signature: object, context: object) -> object:
        """numba's own first imports all that it can compile, and scipy. Finished code needs only its runtime."""
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(OSError):  # A full disk costs only the next run's time.
            super().save_overload(signature, code)


@contextmanager
def on_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once if a kernel has to be compiled, and not if all come from the cache."""

    once = cache(notify)

    class FirstCompilation(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            once()

        def on_end(self, _: object) -> None: ...

    with event.install_listener("numba:compile", FirstCompilation()):
        yield
