import multiprocessing
import os
import subprocess
import sys
import time
from multiprocessing.connection import Connection

import pytest

from auditors.running import batch
from auditors.running.workers import WorkerError
from tests.processes import descendants, eventually, running

AN_HOUR = 3600
SLEEPERS = f"""
import multiprocessing, sys, time
from auditors.running import batch
multiprocessing.set_start_method(sys.argv[1])
for _ in batch.run(time.sleep, [0] + [{AN_HOUR}] * 9, jobs=2):
    print("working", flush=True)
"""


def test_closing_abandons_the_work_in_hand():
    results = batch.run(time.sleep, [0] + [AN_HOUR] * 9, jobs=2)
    next(results)
    results.close()
    assert multiprocessing.active_children() == []


def test_closing_while_large_results_are_on_their_way():
    for _ in range(10):
        results = batch.run(bytes, [5_000_000] * 20, jobs=2)
        assert len(next(results)) == 5_000_000
        results.close()
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_a_plain_error():
    with pytest.raises(WorkerError, match="worker process was stopped"):
        list(batch.run(os._exit, [1] * 5, jobs=2))


def die_while_answering(_):
    def send_half(pipe, data):
        os.write(pipe.fileno(), data[: len(data) // 2])
        os._exit(1)

    Connection._send = send_half  # in this worker alone
    return bytes(1000)


def test_a_worker_that_dies_halfway_through_its_result_is_a_plain_error():
    with pytest.raises(WorkerError, match="worker process was stopped"):
        list(batch.run(die_while_answering, range(5), jobs=2))


@pytest.mark.slow
def test_a_program_that_leaves_its_results_unread_still_exits():
    program = "from auditors.running import batch; results = batch.run(abs, range(99), jobs=2); next(results)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_end_with_a_killed_parent(method):
    with subprocess.Popen([sys.executable, "-c", SLEEPERS, method], stdout=subprocess.PIPE) as parent:
        try:
            assert parent.stdout.readline().strip() == b"working"
            workers = descendants(parent.pid, 2)
        finally:
            parent.kill()
    eventually(lambda: not any(map(running, workers)))


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "register_at_fork"), reason="needs fork")
def test_ctrl_c_while_workers_are_starting_is_not_lost():
    program = """
import multiprocessing, os, signal
from auditors.running import batch
multiprocessing.set_start_method("fork")
os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))
try:
    list(batch.run(abs, range(9), jobs=2))
except KeyboardInterrupt:
    print("stopped", multiprocessing.active_children())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("stopped []\n", "")
