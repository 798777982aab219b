"""Takes a folder's new and changed files, once nobody is writing them. It never changes the folder."""

import os
import signal
import sys
import time
from pathlib import Path
from typing import IO

from auditors.errors import InputError
from auditors.readers import Input, Skipped, Upload
from auditors.readers.files.folders import files
from auditors.readers.files.input_file import InputFile, reading
from auditors.sources.client import SourceError
from auditors.sources.run import Run

SECONDS_AT_REST = 2.0

_NO_FOLDER = "The folder is missing, or cannot be opened."
_UNFINISHED = (".tmp", ".temp", ".part", ".partial", ".filepart", ".crdownload", ".download", ".swp", "~")
_BYTES_IN_AN_IMPORT = 64 * 2**20  # a larger file is read in place
_FILES_IN_AN_IMPORT = 10_000


def take_files(run: Run, folder: Path) -> None:
    """Import the files that the source has not met as they are now."""
    if not folder.is_dir():
        raise SourceError(_NO_FOLDER)
    mark, known = run.ledger.marker(), run.ledger.marks()
    run.begin()
    present = _look(run, folder)
    if new := [(file, version) for file, version in present if mark(version) not in known]:
        time.sleep(SECONDS_AT_REST)  # the files' own times cannot be used, as another machine may have set them

    inputs: list[Input] = []
    marks, held = [], 0
    for file, version in new:
        try:
            whole = _at_rest(file, version)
        except InputError as error:
            run.skip(file.origin.skipped(error))
            continue
        if whole is None:
            run.result.waiting += 1
            continue
        inputs.append(whole)
        marks.append(mark(version))
        held += file.size
        if held >= _BYTES_IN_AN_IMPORT or len(inputs) >= _FILES_IN_AN_IMPORT:
            run.keep(inputs, marks)
            inputs, marks, held = [], [], 0
    run.keep(inputs, marks)
    # An empty folder may be a lost mount, so its marks are kept.
    if present and (gone := known - {mark(version) for _, version in present}):
        run.ledger.update(lambda _: None, drop=gone)


def _look(run: Run, folder: Path) -> list[tuple[InputFile, str]]:
    """Each file that may hold calls, with its version."""
    found = []
    for file in files(folder):
        if isinstance(file, Skipped):
            if "/" in file.source:
                run.skip(file)
            elif not os.access(folder, os.R_OK | os.X_OK):  # else it is only empty
                raise SourceError(_NO_FOLDER)
        elif file.size and not file.origin.path.lower().endswith(_UNFINISHED) and not _is_store_file(run, folder, file):
            try:
                with reading(), file.open() as stream:
                    found.append((file, _version(file, stream)))
            except InputError as error:
                run.skip(file.origin.skipped(error))
    return found


def _is_store_file(run: Run, folder: Path, file: InputFile) -> bool:
    """The store's own files are never opened: closing one would drop this process's locks on it."""
    return ".sqlite" in file.origin.name and run.store.database.is_kept_in(folder.parent / file.origin.path)


def _version(file: InputFile, stream: IO[bytes]) -> str:
    facts = os.fstat(stream.fileno())
    return f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns} {file.origin.path}"


def _at_rest(file: InputFile, version: str) -> Input | None:
    """The file, or None if it has changed since it had this version, or may be about to."""
    with reading(), file.open() as stream:
        if _is_open_for_writing(stream):
            return None
        whole = Upload(file.origin.path, stream.read()) if file.size < _BYTES_IN_AN_IMPORT else Path(stream.name)
        return whole if _version(file, stream) == version else None


def _is_open_for_writing(stream: IO[bytes]) -> bool:
    """Only Linux tells, and only to the file's owner: it then refuses a lease for reading."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)  # a writer who came just now would send the fatal SIGIO
        fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    except BlockingIOError:
        return not _is_remote(stream)
    except OSError:
        pass
    return False


def _is_remote(stream: IO[bytes]) -> bool:
    """NFS and SMB may refuse any lease in the same way, whoever has the file open."""
    device = os.fstat(stream.fileno()).st_dev
    number = f"{os.major(device)}:{os.minor(device)}"
    try:
        mounts = Path("/proc/self/mountinfo").read_text(errors="replace").splitlines()
    except OSError:
        return False
    kinds = (line.partition(" - ")[2] for line in mounts if line.split()[2] == number)
    return any(kind.startswith(("nfs", "cifs", "smb")) for kind in kinds)
