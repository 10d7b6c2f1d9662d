"""A real Dask cluster on loopback, started as the manual says."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from tests.support import require

PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self):
        self.address, self.processes = None, []

    def start(self, *words):
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        command = [sys.executable, "-m", "dask", *map(str, words), *PRIVATE]
        self.processes.append(subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def add_workers(self, count):
        from distributed import Client

        with Client(self.address) as client:
            expected = len(client.nthreads()) + count
            workers = [self.start("worker", self.address, "--nthreads", 1, "--no-nanny") for _ in range(count)]
            client.wait_for_workers(expected, timeout=60)
        return workers


@contextmanager
def local_cluster(folder):
    """A scheduler with no workers yet."""
    require(find_spec("distributed"), "Dask: install kbopt with its dask extra")
    cluster, note = Cluster(), folder / "scheduler.json"
    try:
        cluster.start("scheduler", "--port", 0, "--scheduler-file", note)
        deadline = time.monotonic() + 60
        while not (note.exists() and note.read_text().endswith("}")):
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.05)
        cluster.address = json.loads(note.read_text())["address"]
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def best_cost_or_die(victim, population):
    """A record for islands that ends one worker in the middle of an epoch."""
    if os.getpid() == victim:
        os._exit(9)
    return population.best.cost
