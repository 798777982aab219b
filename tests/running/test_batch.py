import gc
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest

from auditors.errors import InputError
from auditors.readers import ReadOptions
from auditors.running import batch
from auditors.running.workers import WorkerError
from tests.scripted_calls import PHONE


def process_id(_):
    return os.getpid()


def in_zone(name):
    return ReadOptions(time_zone=name)


def collector(_):
    return {"enabled": gc.isenabled(), "frozen": gc.get_freeze_count() > 0, "thresholds": gc.get_threshold()}


def slower_first(number):
    time.sleep(0.02 * (number % 3 == 0))
    return number * 2


@pytest.mark.parametrize("jobs", [None, 1, 2, 5])
@pytest.mark.parametrize("items", [0, 1, 3, 20])
def test_results_keep_the_order_of_the_items(jobs, items):
    assert list(batch.run(slower_first, range(items), jobs=jobs)) == list(range(0, 2 * items, 2))


def test_small_work_starts_no_process():
    assert set(batch.run(process_id, range(2), jobs=4)) == {os.getpid()}


def test_large_work_leaves_this_process():
    assert os.getpid() not in set(batch.run(process_id, range(9), jobs=2))


def test_a_servers_thread_starts_no_process_by_default():
    with ThreadPoolExecutor() as server:
        assert server.submit(lambda: set(batch.run(process_id, range(9)))).result() == {os.getpid()}


def test_only_a_few_items_are_read_ahead():
    endless = count()
    with closing(batch.run(abs, endless, jobs=2)) as results:
        assert next(results) == 0
        assert next(endless) < 10


def test_a_jobs_error_reaches_the_caller():
    with pytest.raises(InputError, match="not a time zone"):
        list(batch.run(in_zone, ["UTC", "UTC", "Nowhere", "UTC"], jobs=2))


def test_an_unforeseen_error_in_a_worker_is_named_and_quotes_nothing(capfd):
    with pytest.raises(WorkerError, match="ValueError") as caught:
        list(batch.run(int, ["1", "2", PHONE, "4"], jobs=2))
    assert PHONE not in str(caught.value) + capfd.readouterr().err


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_callers_garbage_collector_is_left_alone(jobs):
    before = collector(None)
    for in_job in batch.run(collector, range(4), jobs=jobs):
        assert collector(None) == before
        assert in_job == before if jobs == 1 else in_job["enabled"]
