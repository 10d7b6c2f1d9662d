"""A run that is killed keeps its best layout where it can, and leaves no process."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from kbopt import InputError, load_result, optimize
from kbopt.executors import executor_at

ENDLESS = ["optimize", "--model", "classic", "--search", "ga", "--generations", "100000", "--time-limit", "300"]
PROGRAM = "from kbopt.cli import app, terminal; terminal.LOG_EVERY_SECONDS = 0.02; app.main()"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def kill_a_worker(run, children):
    next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()


@pytest.mark.parametrize(
    ("strike", "saves"),
    [
        pytest.param(kill_a_worker, True, id="SIGKILL to a worker"),
        pytest.param(lambda run, _: run.terminate(), True, id="SIGTERM"),
        pytest.param(lambda run, _: (run.terminate(), os.killpg(run.pid, signal.SIGTERM)), True, id="timeout"),
        pytest.param(lambda run, _: run.kill(), False, id="SIGKILL"),
    ],
)
def test_a_killed_run(tmp_path, strike, saves):
    command = [sys.executable, "-c", PROGRAM, *ENDLESS, "--workers", "2", "--no-report", "--out", tmp_path]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        try:
            assert any(line.startswith("Searching") for line in run.stderr)
            strike(run, psutil.Process(run.pid).children())
            # Every process of the run holds this pipe, so it ends only when the last of them does.
            messages = run.communicate(timeout=60)[1]
        except BaseException:
            os.killpg(run.pid, signal.SIGKILL)
            raise
    assert "Traceback" not in messages
    if saves:
        assert (run.returncode, load_result(tmp_path).stopped_by) == (0, "interrupt")


def test_workers_lost_before_the_search(caplog):
    with pytest.raises(InputError, match="a worker was killed"), executor_at(None, 2) as pool:
        dying = pool.submit(os._exit, 9)
        assert optimize(model="classic", executor=pool).stopped_by == "interrupt"
        assert "A worker was lost" in caplog.text
        dying.result()
