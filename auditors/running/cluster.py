"""The workers of a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module

from auditors.running.workers import WorkerError, Workers, perform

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

    def submit(task: bytes) -> Callable[[], bytes]:
        future = client.submit(perform, task, pure=False)

        def result() -> bytes:
            try:
                return bytes(future.result())
            except (distributed.KilledWorker, CancelledError, OSError):
                raise WorkerError(f"The cluster at {address} was lost, or its workers keep stopping.") from None

        return result

    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise WorkerError(f"The Dask scheduler at {address} has no workers.") from None
        yield Workers(submit, sum(client.nthreads().values()) or 1)
