"""The places where `auditors.running.batch` can run a job. Each is a context manager that yields `Workers`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from auditors.errors import AuditorsError


class WorkerError(AuditorsError):
    """A worker process or a cluster could not do its share."""


class Workers(NamedTuple):
    submit: Callable[[Callable[[Any], Any], Any], Callable[[], Any]]  # (job, item) -> what waits for the result
    size: int
