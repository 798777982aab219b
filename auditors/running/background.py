"""Long work on the store in a process of its own, so that a server stays responsive and every core is used.

Arguments travel through a pipe, so uploaded text is never written to disk unmasked. The process is a plain
subprocess: one from multiprocessing or Pebble would fork the server's threads or run the dashboard's script again, and
one from loky would report no progress and outlive a killed server.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import IO, Any, Generic, TypeVar

from auditors.errors import AuditorsError
from auditors.running.batch import cores
from auditors.running.workers import WorkerError, safe_to_show

Result = TypeVar("Result")


class Task(Generic[Result]):
    """Starts `work(store, *arguments, jobs=..., progress=...)`, such as `Task(Store.open, regrade)`.

    It runs on whether or not anyone waits for it, and ends when the process that started it does.
    """

    def __init__(
        self, open_store: Callable[[], AbstractContextManager[Any]], work: Callable[..., Result], *arguments: Any
    ) -> None:
        self.progress = (0, 1)  # done, total
        self._outcome: Result | AuditorsError = WorkerError("The work was stopped before it finished.")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._listener = threading.Thread(target=self._converse, args=([open_store, work, arguments],), daemon=True)
        self._listener.start()

    @property
    def finished(self) -> bool:
        """Whether `result` would return at once."""
        return not self._listener.is_alive()

    def result(self) -> Result:
        """Wait for the work to end. Raises what stopped it."""
        self._listener.join()
        if isinstance(self._outcome, AuditorsError):
            raise self._outcome
        return self._outcome

    def cancel(self) -> None:
        """Stop the work. What it has stored stays, and running it again finishes the job."""
        self._process.kill()
        self._listener.join()

    def _converse(self, request: list[Any]) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._process as process:
            assert process.stdin is not None and process.stdout is not None
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            request.clear()  # the uploads need not stay in this process too
            while (message := pickle.load(process.stdout))[0] == "progress":
                self.progress = message[1]
            self._outcome = message[1]


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    def reply(kind: str, value: object) -> None:
        pickle.dump((kind, value), replies)
        replies.flush()

    try:
        open_store, work, arguments = pickle.load(requests)
        threading.Thread(target=_exit_when_closed, args=(requests.fileno(),), daemon=True).start()
        with open_store() as store:
            outcome = work(store, *arguments, jobs=cores(), progress=lambda *counts: reply("progress", counts))
    except Exception as error:
        outcome = safe_to_show(error)
    reply("outcome", outcome)


def _exit_when_closed(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)  # the people who are looking at pages come first
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _serve(sys.stdin.buffer, sys.stdout.buffer)
