"""Long work, on threads that the page, a newer request or the server's end can stop."""

import asyncio
import json
import threading
import time
import traceback
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from starlette.responses import StreamingResponse

from kbopt.app.refusals import Facts, refusal
from kbopt.compiling import on_compiling
from kbopt.errors import InputError
from kbopt.search.solver import load_kernels
from kbopt.search.stopping import Stop
from kbopt.text.corpus import warm_up

type Tell = Callable[[Facts], None]


class _Unwanted(Exception):
    """Nobody waits for this work any longer."""


class _Stops(NamedTuple):
    unwanted: Stop
    early: Stop
    """Within the other. This one alone asks for the answer as it stands."""


class Workers:
    """A line is one kind of work in one tab, where each request outdates the one before."""

    def __init__(self) -> None:
        self.kernels: Literal["loading", "compiling", "ready"] = "loading"
        self._ending = Stop()
        self._lines: dict[str, _Stops] = {}
        self._threads: list[threading.Thread] = []

    def load_kernels(self, on_compile: Callable[[], None]) -> None:
        def say_so() -> None:
            self.kernels = "compiling"
            on_compile()

        def load() -> None:
            with on_compiling(say_so):
                warm_up([__file__])  # Any file that is no saved counts stands for raw text.
                load_kernels(lambda _: None)
            self.kernels = "ready"

        self._start(load)

    def stream(self, line: str, work: Callable[[Tell, Stop], Facts]) -> StreamingResponse:
        """A line of JSON for each thing that `work` tells, and a last one with its answer or its refusal.

        Work that is no longer wanted ends the next time that it tells something.
        """
        loop, told, unwanted = asyncio.get_running_loop(), asyncio.Queue[str](), Stop(within=self._ending)
        stops = _Stops(unwanted, Stop(within=unwanted))

        def put(text: str) -> None:
            with suppress(RuntimeError):  # The server has ended.
                loop.call_soon_threadsafe(told.put_nowait, text)

        def tell(facts: Facts) -> None:
            if unwanted():
                raise _Unwanted
            put(_line(facts))

        def run() -> None:
            try:
                tell({"answer": work(tell, stops.early)})
            except InputError as error:
                put(_line(refusal(error)))
            except _Unwanted:
                pass
            except Exception:  # The page sees a stream without an answer.
                traceback.print_exc()
            put("")

        async def lines() -> AsyncIterator[str]:
            try:
                while text := await told.get():
                    yield text
            finally:  # Also when the page has gone.
                unwanted.interrupt()
                if self._lines.get(line) is stops:
                    del self._lines[line]

        if line in self._lines:
            self._lines[line].unwanted.interrupt()
        self._lines[line] = stops
        self._start(run)
        return StreamingResponse(lines(), media_type="application/x-ndjson")

    def stop(self, line: str) -> None:
        if line in self._lines:
            self._lines[line].early.interrupt()

    def end(self, seconds: float) -> None:
        """Stop all work, and wait this long at most for it to close its files. Compiling cannot be stopped."""
        self._ending.interrupt()
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _start(self, work: Callable[[], None]) -> None:
        self._threads = [*filter(threading.Thread.is_alive, self._threads), threading.Thread(target=work, daemon=True)]
        self._threads[-1].start()


def _line(facts: Facts) -> str:
    return json.dumps(facts, allow_nan=False) + "\n"
