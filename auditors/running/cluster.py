"""The workers of a Dask cluster."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from auditors.errors import AuditorsError, describe_fault
from auditors.running.workers import WorkerError, Workers

_PATIENCE_SECONDS = 15


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Connect to a scheduler. It hands the work of a lost worker to another."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise WorkerError('A scheduler needs Dask: install this project with its "cluster" extra.') from None

    try:
        distributed.comm.get_address_host_port(address)  # the client would take long to fail, and noisily
    except (ValueError, NotImplementedError):
        raise WorkerError(f"{address} is no scheduler's address. Write it as tcp://HOST:PORT.") from None
    try:
        client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, TypeError):
        raise WorkerError(f"No Dask scheduler answers at {address}.") from None

    def submit(job: Callable[[Any], Any], item: Any) -> Callable[[], Any]:
        # As bytes, or Dask would search the arguments for tasks of its own.
        future = client.submit(_work, pickle.dumps((job, item)), pure=False)

        def result() -> Any:
            try:
                outcome = pickle.loads(future.result())
            except (distributed.KilledWorker, CancelledError, OSError):
                raise WorkerError(f"The cluster at {address} was lost, or its workers keep stopping.") from None
            if isinstance(outcome, AuditorsError):
                raise outcome
            return outcome

        return result

    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise WorkerError(f"The Dask scheduler at {address} has no workers.") from None
        yield Workers(submit, sum(client.nthreads().values()) or 1)


def _work(task: bytes) -> bytes:
    """Never raises: Dask logs the arguments of a failed task, and these hold unmasked text."""
    try:
        job, item = pickle.loads(task)
        return pickle.dumps(job(item))
    except AuditorsError as error:
        return pickle.dumps(error)
    except Exception as error:
        return pickle.dumps(WorkerError(f"A worker of the cluster failed: {describe_fault(error)}."))
