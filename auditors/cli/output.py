"""Where a command's results go."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from auditors.errors import AuditorsError
from auditors.running.private_files import draft_folder, open_private

_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def output(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that only its owner can read and that takes its name only once it is whole."""
    if path is None or path == Path("-"):
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # a device or a named pipe, which must stay what it is
        with path.open("wb") as file:
            yield file
    else:
        target = path.resolve()
        _refuse_database(target)
        with ExitStack() as stack:
            try:
                draft = stack.enter_context(draft_folder(target.parent)) / "result"
            except OSError as error:
                raise AuditorsError(f"Cannot write {path}: {error.strerror}.") from None
            with open(draft, "xb", opener=open_private) as file:
                yield file
            draft.replace(target)


def _refuse_database(path: Path) -> None:
    with suppress(OSError), path.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
            raise AuditorsError(f"{path} is a backup or a database, so it was left as it is. Name another file.")
