"""Where a command's results go."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from auditors.errors import AuditorsError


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
        try:
            descriptor, draft = mkstemp(dir=target.parent, prefix=".auditors-")
        except OSError as error:
            raise AuditorsError(f"Cannot write {path}: {error.strerror}.") from None
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
