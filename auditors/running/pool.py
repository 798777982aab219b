"""A pool of local processes that never outlives its use, nor the process that started it."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any

from auditors.running.workers import WorkerError, Workers

# A worker holds this between jobs. One that left while sending a result would hang the pool that is reading it.
_between_jobs = threading.Lock()


@contextmanager
def pool(size: int) -> Iterator[Workers]:
    """Start `size` processes. Leaving the block abandons whatever they are working on."""
    stop_signal, stop_button = multiprocessing.Pipe(duplex=False)
    executor = ProcessPoolExecutor(size, initializer=_start_worker, initargs=(stop_signal,))

    def submit(job: Callable[[Any], Any], item: Any) -> Callable[[], Any]:
        with _ctrl_c_put_off():
            return executor.submit(_work, job, item).result

    try:
        yield Workers(submit, size)
    except BrokenProcessPool:
        raise WorkerError("A worker process was stopped, perhaps for lack of memory. Try fewer jobs.") from None
    finally:
        with stop_signal, stop_button:
            stop_button.send(None)
            executor.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Submitting may start a process. Ctrl-C in the middle of that is lost, or leaves the pool half built."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def _start_worker(stop_signal: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent answers it
    gc.freeze()  # what a forked worker inherits, database connections included, is not its own to collect
    _between_jobs.acquire()
    parent = multiprocessing.parent_process()
    assert parent is not None
    threading.Thread(target=_exit_when_orphaned, args=(parent,), daemon=True).start()
    threading.Thread(target=_exit_when_stopped, args=(stop_signal,), daemon=True).start()


def _exit_when_orphaned(parent: multiprocessing.process.BaseProcess) -> None:
    parent.join()
    os._exit(1)


def _exit_when_stopped(stop_signal: Any) -> None:
    wait([stop_signal])
    _between_jobs.acquire()
    os._exit(1)


def _work(job: Callable[[Any], Any], item: Any) -> Any:
    _between_jobs.release()
    try:
        return job(item)
    finally:
        _between_jobs.acquire()
