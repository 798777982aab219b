"""A pool of local processes that never outlives its use, nor the process that started it.

Each worker has a pipe of its own, so a killed one is always an error. The workers of ProcessPoolExecutor and of Pebble
share a pipe and a lock: of 30 killed at random among large results, 6 and 4 left the pool hanging. loky starts a fresh
interpreter for each worker, which doubles the time for 1,500 calls.
The workers of loky and Pebble also outlive a killed parent.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from threadpoolctl import threadpool_limits

from auditors.running.workers import WorkerError, Workers, perform


def can_fork() -> bool:
    """Forking from a server's thread can deadlock, and a worker that is not forked runs the caller's script again."""
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return method == "fork" and threading.current_thread() is threading.main_thread()


@contextmanager
def pool(size: int) -> Iterator[Workers]:
    """Start `size` processes. Leaving the block abandons whatever they are working on."""
    idle: SimpleQueue[Connection] = SimpleQueue()

    def hand_over(task: bytes) -> bytes:
        pipe = idle.get()
        try:
            pipe.send_bytes(task)
            return pipe.recv_bytes()
        except (EOFError, OSError):
            raise WorkerError("A worker process was stopped, perhaps for lack of memory. Try fewer jobs.") from None
        finally:
            idle.put(pipe)

    with ExitStack() as pipes, ThreadPoolExecutor(size) as threads, ExitStack() as processes:
        with _ctrl_c_put_off():
            for _ in range(size):
                ours, theirs = multiprocessing.Pipe()
                idle.put(pipes.enter_context(ours))
                process = multiprocessing.Process(target=_serve, args=(theirs,), daemon=True)
                with theirs:
                    process.start()
                processes.callback(process.join)
                processes.callback(process.kill)
        yield Workers(lambda task: threads.submit(hand_over, task).result, size)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Ctrl-C while a process is being started is lost, or leaves the pool half built."""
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


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent answers it
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # how an exiting parent ends it, whatever handler was inherited
    gc.freeze()  # what a forked worker inherits, database connections included, is not its own to collect
    gc.set_threshold(100_000)  # at the default of 700, a twentieth of grading is a vain search for cycles
    threadpool_limits(1)  # with a thread for each core in each worker, the models took nearly three times as long
    threading.Thread(target=_exit_when_orphaned, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(perform(pipe.recv_bytes()))


def _exit_when_orphaned() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
