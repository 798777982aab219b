"""Bounds how many snapshots of the store are in memory. During an import, each run of a page takes a new one."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Semaphore

from dashboard.components.view import views_of_a_run

# Runs share one interpreter lock, so more at once would be no quicker.
_running = Semaphore(2)
# These may wait on a long job, and must not keep other viewers waiting too.
_WAITING_PAGES = ("Upload", "Settings")


@contextmanager
def page_run(title: str) -> Iterator[None]:
    """Wait for a turn, and afterwards let go of the calls, which the page's callbacks would otherwise keep."""
    with nullcontext() if title in _WAITING_PAGES else _running, views_of_a_run():
        yield
