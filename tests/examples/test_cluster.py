import os
import socket
import sys
import time
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from kbopt import InputError, executors, ga, load_result
from kbopt.examples.islands import cost
from kbopt.executors import WorkersLost, executor_at
from tests.examples.cluster import best_cost_or_die, local_cluster
from tests.support import require

SHORT_RUN = ("islands", "--epochs", 3, "--seed", 7, "--json")


def last_state(executor, victim=None):
    step = ga.generation(ga.Brood(20, ga.tournament(), ga.chain(ga.uniform(), ga.flip())))
    islands = ga.Islands(cost, step, record=partial(best_cost_or_die, victim))
    first = islands.start(ga.bits(6, (20, 80), np.random.default_rng(0)), 3, executor)
    *_, last = ga.until(islands.evolve(first, executor), steps=4)
    return last.to_plain()


def test_a_process_pool_gives_the_same_result(example):
    assert example(*SHORT_RUN, "--workers", 2).json == example(*SHORT_RUN).json


def test_a_cluster_from_empty_to_abandoned(example, tmp_path, monkeypatch):
    """One story, because a cluster takes seconds to start."""
    with local_cluster(tmp_path) as cluster:
        with monkeypatch.context() as hurried:
            hurried.setattr(executors, "CONNECT_SECONDS", 2)
            assert "has no workers" in example(*SHORT_RUN, "--scheduler", cluster.address).error

        first, second = cluster.add_workers(2)
        assert example(*SHORT_RUN, "--scheduler", cluster.address).json == example(*SHORT_RUN).json

        with import_module("distributed").Client(cluster.address) as client:
            assert last_state(client.get_executor()) == last_state(None)

        with executor_at(cluster.address) as executor:
            with pytest.raises(FileNotFoundError):
                executor.submit(open, tmp_path / "missing").result()

            assert last_state(executor, victim=first.pid) == last_state(None)
            assert first.wait(10) == 9

            monkeypatch.setattr(executors, "ABANDONED_SECONDS", 0)
            with pytest.raises(InputError, match="every worker has left"):
                last_state(executor, victim=second.pid)

            monkeypatch.setattr(executors, "ABANDONED_SECONDS", 60)
            waiting = executor.submit(time.time)
            cluster.processes[0].kill()
            with pytest.raises(InputError, match="scheduler went away"):
                waiting.result(30)


def test_a_task_that_kills_its_workers_leaves_a_search_its_best_layout(tmp_path, monkeypatch, kbopt):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")  # One worker then stands for four.
    with local_cluster(tmp_path) as cluster:
        cluster.add_workers(2)
        with executor_at(cluster.address) as executor, pytest.raises(WorkersLost, match="ended each worker"):
            executor.submit(os._exit, 9).result(30)

        submit, calls = executors._Cluster.submit, count()

        def deadly_later(self, *job):
            return submit(self, os._exit, 9) if next(calls) == 6 else submit(self, *job)

        monkeypatch.setattr(executors._Cluster, "submit", deadly_later)
        options = "--search", "ga", "--islands", 2, "--no-report", "--scheduler", cluster.address
        kbopt("optimize", "news", "--model", "classic", *options)
    assert load_result("kbopt-result").stopped_by == "interrupt"


def test_a_task_that_fails_just_as_a_poll_ends_raises_its_own_error():
    class Task:
        status = "pending"

        def exception(self, timeout):
            self.status = "error"
            raise TimeoutError

        def result(self):
            raise FileNotFoundError

    client = SimpleNamespace(status="running", nthreads=lambda: {"worker": 1})
    with pytest.raises(FileNotFoundError):
        executors._Cluster(client, "unused")._when_done(Task())


@pytest.mark.parametrize("listening", [False, True])
def test_an_address_that_does_not_answer(example, monkeypatch, listening):
    require(find_spec("distributed"), "Dask: install kbopt with its dask extra")
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "no scheduler answered" in example("islands", "--scheduler", address).error
        assert "not an address" in example("islands", "--scheduler", f"http://{address}").error


def test_without_dask(example, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "Dask is not installed" in example("islands", "--scheduler", "unused").error
    assert "empty" in example("islands", "--scheduler", "").error
    assert "either" in example("islands", "--scheduler", "unused", "--workers", 2).error
