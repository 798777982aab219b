"""What a pool, a cluster and a background task share: how a job gets to another process, and how it fails there."""

import pickle
from collections.abc import Callable
from typing import NamedTuple

from auditors.errors import AuditorsError, describe_fault


class WorkerError(AuditorsError):
    """A worker process or a cluster could not do its share."""


class Workers(NamedTuple):
    submit: Callable[[bytes], Callable[[], bytes]]  # starts `perform` on a task, and gives what waits for its outcome
    size: int


def perform(task: bytes) -> bytes:
    """From a pickled job and item to the pickled result or error. Dask would log the unmasked task if this raised."""
    try:
        job, item = pickle.loads(task)
        return pickle.dumps(job(item))
    except Exception as error:
        return pickle.dumps(safe_to_show(error))


def safe_to_show(error: Exception) -> AuditorsError:
    """The error, or for an unforeseen one, whose message may quote speech, its kind and place."""
    return error if isinstance(error, AuditorsError) else WorkerError(f"The work failed: {describe_fault(error)}.")
