import gc
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from analysis.workers import batches, collecting_seldom, map_tasks
from tests.support import ROOT

# Prints the process that did each task.
ENDLESS_WORK = """
import os, time
from types import SimpleNamespace
from analysis import workers
from analysis.start import start
def work(_):
    time.sleep(0.1)
    return os.getpid()
WORK = SimpleNamespace(run=lambda *_: any(print(pid, flush=True) for pid in workers.map_tasks(work, range(9999))))
start("work", "__main__", "WORK")
"""
# Python runs this as it starts, before a worker can have prepared for it.
CTRL_C_FROM_THE_FIRST_WORKER = """
import os, sys
if "LokyProcess-1" in sys.orig_argv:
    os.killpg(0, 2)
"""


def slow_identity(number):
    time.sleep(0.05)
    return number, os.getpid()


def test_long_work_moves_to_a_pool_and_keeps_its_order():
    numbers, processes = zip(*map_tasks(slow_identity, range(24)), strict=True)
    assert numbers == tuple(range(24))
    assert processes[0] == os.getpid() and os.getpid() not in processes[3:]


def test_batches_lose_nothing():
    assert list(batches([1, 2, 9, 1], lambda weight: weight, 3)) == [[1, 2], [9], [1]]


@pytest.fixture
def busy_pool():
    """A command that has moved to its pool, one of its workers' ids, and all of its children."""
    command = [sys.executable, "-c", ENDLESS_WORK]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as parent:
        worker = next(pid for pid in map(int, parent.stdout) if pid != parent.pid)
        children = psutil.Process(parent.pid).children()
        yield parent, worker, children
        for process in (parent, *filter(is_alive, children)):
            process.kill()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_workers_end_with_a_killed_parent_and_let_go_of_its_pipes(busy_pool, how):
    parent, _, children = busy_pool
    parent.send_signal(how)
    assert parent.communicate(timeout=60)[1] == ""
    assert not list(filter(is_alive, psutil.wait_procs(children, timeout=5)[1]))


def test_a_killed_worker_is_one_message(busy_pool):
    parent, worker, _ = busy_pool
    os.kill(worker, signal.SIGKILL)
    (message,) = parent.communicate(timeout=60)[1].splitlines()
    assert message.startswith("error: a worker process was killed") and parent.returncode == 1


def test_ctrl_c_while_the_workers_start_is_quiet(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CTRL_C_FROM_THE_FIRST_WORKER)
    program = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + ENDLESS_WORK
    options = {"env": os.environ | {"PYTHONPATH": str(tmp_path)}, "start_new_session": True, "timeout": 60}
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, **options)
    assert (done.returncode, done.stderr) == (130, "")


def test_overlapping_calls_leave_the_users_collector_as_it_was():
    before, first, second = gc.get_threshold(), collecting_seldom(), collecting_seldom()
    gc.set_threshold(777)
    try:
        with ExitStack() as later, first:
            later.enter_context(second)
            assert gc.get_threshold()[0] > 777
        assert gc.get_threshold()[0] == 777
    finally:
        gc.set_threshold(*before)
