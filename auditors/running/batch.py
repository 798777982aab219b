"""Runs one job over many items: in this process, in a pool of processes, or on a Dask cluster."""

import gc
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from functools import partial
from itertools import chain, islice
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")

_FEWEST_ITEMS_FOR_A_POOL = 3
_ITEMS_IN_FLIGHT_PER_WORKER = 3
_WORKING_MEMORY = 30 * 2**20


def run(
    job: Callable[[Item], Result], items: Iterable[Item], *, jobs: int | None = None, scheduler: str | None = None
) -> Generator[Result, None, None]:
    """Yield `job(item)` for each item, in order, reading only a few items ahead.

    The job and the items must pickle. `jobs` is the number of processes: by default one a core where starting them
    is safe in any program, else only this one. Closing the generator stops the workers.
    """
    # glibc returns freed memory to the system, to fetch it again for the next item, until it has once seen a block
    # this large freed. The block is never touched, so it costs nothing.
    np.empty(_WORKING_MEMORY, np.uint8)
    job, items = partial(_uncollected, job), iter(items)
    first = list(islice(items, max(jobs or cores(), _FEWEST_ITEMS_FOR_A_POOL))) if jobs != 1 else []
    pool_size = min(jobs or _safe_jobs(), len(first)) if len(first) >= _FEWEST_ITEMS_FOR_A_POOL else 1
    items = chain(iter(first), items)
    del first  # or it would hold its items to the end

    if scheduler:
        from auditors.running.cluster import cluster

        workers = cluster(scheduler)
    elif pool_size > 1:
        from auditors.running.pool import pool

        workers = pool(pool_size)
    else:
        yield from map(job, items)
        return

    with workers as (submit, count):
        in_flight: deque[Callable[[], Result]] = deque()
        for item in items:
            in_flight.append(submit(job, item))
            if len(in_flight) >= count * _ITEMS_IN_FLIGHT_PER_WORKER:
                yield in_flight.popleft()()
        while in_flight:
            yield in_flight.popleft()()


def _uncollected(job: Callable[[Item], Result], item: Item) -> Result:
    """Runs a job with the garbage collector paused: it would search the job's many objects for cycles in vain."""
    if not gc.isenabled():
        return job(item)
    gc.disable()
    try:
        return job(item)
    finally:
        gc.enable()


def cores() -> int:
    """How many processes this machine can put to use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Past this, the one process that reads the input and writes the results cannot keep the workers busy.
    return min(usable, 16)


def _safe_jobs() -> int:
    """Forking from a server's thread can deadlock, and a worker that is not forked runs the caller's script again."""
    import multiprocessing

    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return cores() if method == "fork" and threading.current_thread() is threading.main_thread() else 1
