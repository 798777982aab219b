"""Standard error and the exit status: what a command says beside its results."""

import sys
import time
from typing import TYPE_CHECKING, Any, Self

from auditors.text.printable import one_line, printable

if TYPE_CHECKING:
    from auditors.readers import Skipped

DONE, PARTLY_DONE, FAILED = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE

_SECONDS_BEFORE_PROGRESS = 1
_SECONDS_BETWEEN_LOG_LINES = 5


def tell(message: str) -> None:
    """Write a line to standard error, above the progress bar if there is one."""
    if Progress.bar is None:
        print(printable(message), file=sys.stderr)
    else:
        Progress.bar.write(printable(message), file=sys.stderr)


def tell_skipped(skipped: "Skipped") -> None:
    """Name a piece of input that could not be read, with the cause."""
    tell(one_line(f"{'Read in part' if skipped.call_kept else 'Skipped'}: {skipped}"))


def reading_status(calls: int, skipped: int) -> int:
    """The exit status of a command that read input."""
    if not calls:
        tell("Error: no call could be read.")
        return FAILED
    return PARTLY_DONE if skipped else DONE


class Progress:
    """Shows how far long work has come: a bar at a terminal, an occasional line in a log, nothing for short work."""

    bar: Any = None  # there is one terminal, so at most one bar

    def __init__(self, activity: str, *, shown: bool = True) -> None:
        self._activity = activity
        self._due = time.monotonic() + _SECONDS_BEFORE_PROGRESS if shown else float("inf")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if Progress.bar is not None:
            Progress.bar.close()
            Progress.bar = None

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        percent = min(100, 100 * done // max(total, 1))
        if sys.stderr.isatty():
            Progress.bar = Progress.bar if Progress.bar is not None else self._new_bar(percent)
            Progress.bar.update(percent - Progress.bar.n)
        else:
            tell(f"{self._activity}: {percent}%")
            self._due = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES

    def _new_bar(self, percent: int) -> Any:
        from tqdm import tqdm

        layout = "{desc}: {percentage:3.0f}% |{bar:30}| {remaining} left"
        return tqdm(desc=self._activity, total=100, initial=percent, leave=False, bar_format=layout)
