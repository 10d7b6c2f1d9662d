"""Ending a search early, by the clock or by Ctrl+C, without losing its best layout."""

import math
import signal
import threading
import time
from collections.abc import Callable
from typing import Literal, Self

type StopReason = Literal["time limit", "interrupt"]


class Stop:
    """Call it to ask whether to stop. While it is entered, the first Ctrl+C asks instead of raising."""

    def __init__(self, seconds: float) -> None:
        self._deadline = time.perf_counter() + seconds
        self._listening = False
        self.reason: StopReason | None = None

    def __call__(self) -> bool:
        if self.reason is None and time.perf_counter() >= self._deadline:
            self.reason = "time limit"
        return self.reason is not None

    def __reduce__(self) -> tuple[Callable[[float], "Stop"], tuple[float]]:
        """A worker gets the deadline by the calendar, the one clock that machines share."""
        return _until, (-math.inf if self() else time.time() + self._deadline - time.perf_counter(),)

    def __enter__(self) -> Self:
        # A program that set its own handler keeps it, and only the main thread may set one.
        on_main_thread = threading.current_thread() is threading.main_thread()
        self._listening = on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if self._listening:
            signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._listening:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _interrupt(self, *signal_and_frame: object) -> None:
        self.reason = "interrupt"
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _until(moment: float) -> Stop:
    return Stop(moment - time.time())
