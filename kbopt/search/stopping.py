"""Ending a search early, by the clock or by a signal, without losing its best layout."""

import math
import signal
import threading
import time
from collections.abc import Callable
from typing import Literal, Self

type StopReason = Literal["time limit", "interrupt"]


class Stop:
    """Call it to ask whether to stop. While it is entered, the first Ctrl+C asks instead of raising.

    So does SIGTERM, in a program that has given it the handler of Ctrl+C. Any thread may call `interrupt`. One that is
    `within` another also stops when that one does.
    """

    def __init__(self, seconds: float = math.inf, within: "Stop | None" = None) -> None:
        self._within = within
        self._deadline = time.perf_counter() + seconds
        self._signals: list[signal.Signals] = []
        self.reason: StopReason | None = None

    def __call__(self) -> bool:
        if self.reason is None and self._within and self._within():
            self.reason = self._within.reason
        if self.reason is None and time.perf_counter() >= self._deadline:
            self.reason = "time limit"
        return self.reason is not None

    def __reduce__(self) -> tuple[Callable[[float], "Stop"], tuple[float]]:
        """A worker gets the deadline by the calendar, the one clock that machines share."""
        return _until, (-math.inf if self() else time.time() + self._deadline - time.perf_counter(),)

    def __enter__(self) -> Self:
        # A program that set its own handler keeps it, and only the main thread may set one.
        if threading.current_thread() is threading.main_thread():
            both = signal.SIGINT, signal.SIGTERM
            self._signals = [each for each in both if signal.getsignal(each) is signal.default_int_handler]
        for each in self._signals:
            signal.signal(each, self._on_signal)
        return self

    def __exit__(self, *exception: object) -> None:
        for each in self._signals:
            signal.signal(each, signal.default_int_handler)

    def interrupt(self) -> None:
        self.reason = "interrupt"

    def _on_signal(self, number: int, frame: object) -> None:
        self.interrupt()
        # A second Ctrl+C insists. A second SIGTERM does not: `timeout` sends one to the process and one to its group.
        if number == signal.SIGINT:
            signal.signal(number, signal.default_int_handler)


def _until(moment: float) -> Stop:
    return Stop(moment - time.time())
