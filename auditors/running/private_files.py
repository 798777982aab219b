"""Files that only their owner can read, that appear whole or not at all, and of which a kill leaves no lasting copy."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from filelock import FileLock

_DRAFTS = ".auditors-" + "?" * 8
_FORMAT_1_BACKUP_DRAFTS = ".backup-" + "?" * 8 + "/calls.sqlite"


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder to work in. Those that killed runs have left beside it are removed first."""
    for left in (*parent.glob(_DRAFTS), *(file.parent for file in parent.glob(_FORMAT_1_BACKUP_DRAFTS))):
        with suppress(OSError), _holding(left):  # it fails if the draft is in use, or is another account's
            pass
    with _holding(parent / f".auditors-{secrets.token_hex(4)}") as folder:
        folder.mkdir(mode=0o700)
        yield folder


@contextmanager
def _holding(draft: Path) -> Iterator[Path]:
    """Lock a draft, and remove it at the end. The lock goes with its process."""
    draft.parent.stat()  # the lock would make a folder that is misspelt
    lock = draft.with_name(f"{draft.name}.lock")
    with ExitStack() as stack:
        held = stack.enter_context(FileLock(lock, blocking=False, mode=0o600))
        stack.callback(lock.unlink, missing_ok=True)
        stack.callback(held.release)  # Windows cannot remove an open file
        stack.callback(draft.unlink, missing_ok=True)
        stack.callback(shutil.rmtree, draft, ignore_errors=True)
        yield draft


open_private = partial(os.open, mode=0o600)


def create(file: Path, content: bytes) -> None:
    """Write a new file. If there is one, it stays. It appears whole wherever there are hard links."""
    with tempfile.NamedTemporaryFile(dir=file.parent) as draft, suppress(FileExistsError):
        _put(content, draft)
        try:
            os.link(draft.name, file)
        except OSError:
            with open(file, "xb", opener=open_private) as own:
                _put(content, own)


def _put(content: bytes, file: IO[bytes]) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())
