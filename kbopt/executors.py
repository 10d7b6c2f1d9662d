"""Where work runs: in this process, in a pool of processes, or on a Dask cluster that the user has started."""

import importlib.metadata
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from kbopt.errors import InputError

CONNECT_SECONDS = 5.0
# How long a run waits for a new worker once the last one is gone.
ABANDONED_SECONDS = 60.0


class WorkersLost(InputError, BrokenExecutor):
    """A search answers this with its best layout so far. Any other job ends with the message."""


@contextmanager
def executor_at(scheduler: str | None, workers: int | None = None) -> Iterator[Executor | None]:
    """An executor for `kbopt.ga.Islands`, to which None means this process. Nothing here listens on a network."""
    if scheduler is not None and workers is not None:
        raise InputError("`workers`: a scheduler has workers of its own; give either `workers` or `scheduler`.")
    if scheduler is not None:
        with _connected(scheduler) as client:
            executor = _Cluster(client, scheduler)
            try:
                yield executor
            finally:
                executor.shutdown(wait=False, cancel_futures=True)
    elif workers and workers > 1:
        with _pool(workers) as pool:
            yield pool
    else:
        yield None


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    """Processes that end when this block does, or this process, however it ends."""
    context = multiprocessing.get_context("spawn")  # Forking would copy the locks of the progress line's thread.
    theirs, ours = context.Pipe(duplex=False)
    try:
        with theirs, ProcessPoolExecutor(workers, context, _start_worker, (theirs,)) as pool, ours:
            # Each of these tasks starts a worker, which inherits the deafness until its initializer has run.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                for _ in range(workers):
                    pool.submit(int)
            finally:
                signal.signal(signal.SIGINT, handler)
            yield pool
    except BrokenExecutor as error:
        raise WorkersLost("`workers`: a worker was killed, perhaps for lack of memory; run this with fewer.") from error


def _start_worker(lifeline: Connection) -> None:
    # Ctrl+C reaches every process of a terminal, and it is for the parent to decide what it ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        wait([lifeline])  # Nothing is ever sent, so this returns when the other end closes.
        os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _fault(address: str, cause_and_remedy: str, kind: type[InputError] = InputError) -> InputError:
    return kind(f"`scheduler` {address}: {cause_and_remedy}.")


async def _greet(distributed: Any, address: str) -> None:
    """A client's own timeout does not cover a port that accepts the connection and then says nothing."""
    import asyncio

    security = distributed.Security().get_connection_args("client")
    async with asyncio.timeout(CONNECT_SECONDS):
        connection = await distributed.comm.connect(address, timeout=CONNECT_SECONDS, **security)
        await connection.close()


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    import asyncio  # Here, since it is slow to import and few runs have a cluster.

    if not address.strip():
        raise InputError("`scheduler`: the address is empty; give the one that `dask scheduler` prints.")
    try:
        distributed = importlib.import_module("distributed")
    except ImportError as error:
        raise _fault(address, "Dask is not installed; install kbopt with its `dask` extra") from error
    with ExitStack() as stack:
        # Dask logs a traceback for each fault that is reported here in one line.
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        try:
            asyncio.run(_greet(distributed, address))
            client = stack.enter_context(distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except (ValueError, TypeError) as error:
            raise _fault(address, "not an address that Dask can use; give one like tcp://127.0.0.1:8786") from error
        except OSError as error:
            cause = f"no scheduler answered within {CONNECT_SECONDS:g} s"
            raise _fault(address, f"{cause}; start `dask scheduler`, or check the address") from error
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise _fault(address, f"the scheduler has no workers; start one with `dask worker {address}`") from error
        ours = importlib.metadata.version("kbopt")
        for worker, theirs in client.run(importlib.metadata.version, "kbopt", on_error="return").items():
            if theirs != ours and not isinstance(theirs, OSError):
                raise _fault(address, f"the worker at {worker} does not have kbopt {ours}; install it there")
        yield client


class _Cluster(Executor):
    """Dask's own executor waits for ever when the last worker goes. This one gives up, and says why."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address, self._waiters = client, address, ThreadPoolExecutor(16)
        # Dask joins fetches that overlap, and the timeout of one then breaks the others.
        self._fetching = threading.Lock()

    def submit[**P, T](self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._client.status != "running":
            raise self._lost()
        return self._waiters.submit(self._result, self._client.submit(fn, *args, pure=False, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._waiters.shutdown(wait, cancel_futures=cancel_futures)

    def _lost(self) -> InputError:
        return _fault(
            self._address, "the scheduler went away during the run; start it, and run this again", WorkersLost
        )

    def _result(self, task: Any) -> Any:
        try:
            return self._when_done(task)
        except importlib.import_module("distributed").KilledWorker as error:
            cause = "a task ended each worker that took it, perhaps for lack of memory; see the workers' logs"
            raise _fault(self._address, cause, WorkersLost) from error

    def _when_done(self, task: Any) -> Any:
        last_worker_seen = time.monotonic()
        while self._client.status == "running":
            if task.status == "error":
                task.result()  # Outside the `try`, since the task's own error may be of any kind.
            try:
                with suppress(TimeoutError):
                    if task.exception(timeout=1) is not None:  # It waits for the task's end, and fetches nothing.
                        continue
                    with self._fetching:
                        return task.result(timeout=CONNECT_SECONDS)
                if self._client.nthreads():
                    last_worker_seen = time.monotonic()
            except (CancelledError, OSError) as error:
                raise self._lost() from error
            if task.status != "error" and time.monotonic() - last_worker_seen > ABANDONED_SECONDS:
                cause = "every worker has left; start one with `dask worker`, and run this again"
                raise _fault(self._address, cause, WorkersLost)
        raise self._lost()
