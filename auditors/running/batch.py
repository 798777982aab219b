"""Runs one job over many items: in this process, in a pool of processes, or on a Dask cluster."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from auditors.errors import AuditorsError

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # is told how much is done, and how much there is in all

_FEWEST_ITEMS_FOR_A_POOL = 3
_ITEMS_IN_FLIGHT_PER_WORKER = 3


class Work(NamedTuple):
    """Where a job runs, and who hears how far it is."""

    jobs: int | None = None
    scheduler: str | None = None
    progress: Progress | None = None

    def run(
        self, job: Callable[[Item], Result], items: Iterable[Item], total: int, share: Callable[[Any], int] = len
    ) -> Generator[Result, None, None]:
        """As `run`. Once the caller has used a result, its `share` of `total` counts as done."""
        done = 0
        with closing(run(job, items, jobs=self.jobs, scheduler=self.scheduler)) as results:
            for result in results:
                yield result
                done += share(result)
                if self.progress:
                    self.progress(min(done, total), total)


def run(
    job: Callable[[Item], Result], items: Iterable[Item], *, jobs: int | None = None, scheduler: str | None = None
) -> Generator[Result, None, None]:
    """Yield `job(item)` for each item, in order, reading only a few items ahead.

    The job and the items must pickle. `jobs` is the number of processes: by default one a core where starting them
    is safe in any program, else only this one. Closing the generator stops the workers.
    """
    items = iter(items)
    first = list(islice(items, max(jobs or cores(), _FEWEST_ITEMS_FOR_A_POOL))) if jobs != 1 else []
    pool_size = min(jobs or cores(), len(first)) if len(first) >= _FEWEST_ITEMS_FOR_A_POOL else 1
    items = chain(iter(first), items)
    del first  # or it would hold its items to the end

    workers = None
    if scheduler or pool_size > 1:
        from auditors.running import cluster, pool  # 15 ms, which small work is spared

        if scheduler or jobs or pool.can_fork():
            workers = cluster.cluster(scheduler) if scheduler else pool.pool(pool_size)
    if workers is None:
        yield from map(job, items)
        return

    with workers as (submit, count):
        in_flight: deque[Callable[[], bytes]] = deque()
        for item in items:
            in_flight.append(submit(pickle.dumps((job, item))))
            if len(in_flight) >= count * _ITEMS_IN_FLIGHT_PER_WORKER:
                yield _result(in_flight.popleft())
        while in_flight:
            yield _result(in_flight.popleft())


def _result(wait: Callable[[], bytes]) -> Any:
    if isinstance(outcome := pickle.loads(wait()), AuditorsError):
        raise outcome
    return outcome


def cores() -> int:
    """How many processes this machine can put to use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Past this, the one process that reads the input and writes the results cannot keep the workers busy.
    return min(usable, 16)
