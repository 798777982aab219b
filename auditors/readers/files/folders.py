"""The files behind the user's input: folders walked, stray system files passed over."""

import io
import os
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.files.decoding import repair
from auditors.readers.files.input_file import InputFile, read_whole, reading
from auditors.readers.options import Inputs, Skipped, Upload, flattened
from auditors.readers.origin import Origin

_STRAY_NAMES = frozenset(
    {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "__pycache__"}
)
_STRAY_STEMS = frozenset({"readme", "license", "licence"})
_PROGRAM_SUFFIXES = (".py", ".pyc", ".typed", ".js", ".ts", ".sh", ".bat", ".ps1", ".toml", ".ini", ".cfg", ".lnk")


def files(inputs: Inputs) -> Iterator[InputFile | Skipped]:
    """The files that were named or uploaded and those in named folders, in order, with archives still closed."""
    for given in flattened(inputs):
        if isinstance(given, Upload):
            steps = steps_of(given.name)
            if not is_stray(steps, named=len(steps) < 2):
                origin = Origin("/".join(steps), steps[-2] if len(steps) > 1 else None)
                yield InputFile(origin, partial(io.BytesIO, given.data), len(given.data))
        elif os.path.isdir(given):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            folder = _absolute(given)
            found = _walk(folder, repair(folder.name), set())
            yield next(found, None) or Origin(repair(folder.name), None).skipped("the folder holds no files")
            yield from found
        else:
            path = _absolute(given)
            yield _file(path, repair(path.name), named=True)


def total_size(inputs: Inputs) -> int:
    """The bytes of the input as stored, which the sizes of its batches add up to."""
    return sum(file.size for file in files(inputs) if isinstance(file, InputFile))


def _absolute(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (resolve would also follow links, and so rename the campaign)


def _file(path: Path, shown: str, *, named: bool = False) -> InputFile | Skipped:
    origin = Origin(shown, repair(path.parent.name) or None)
    try:
        with reading():
            if path.is_file():
                return InputFile(origin, lambda: path.open("rb"), path.stat().st_size)
            if not named and path.exists():
                raise InputError("this is not a regular file")
            path.stat()
            drained = cache(partial(_drain, path))
            return InputFile(Origin(shown, None), lambda: io.BytesIO(drained()), 0)
    except InputError as error:
        return origin.skipped(error)


def _drain(pipe: Path) -> bytes:
    with pipe.open("rb") as stream:
        return read_whole(stream, "input from a pipe", limits.VALUE_BYTES, "save it to a file")


def _walk(folder: Path, shown: str, visited: set[Path]) -> Iterator[InputFile | Skipped]:
    try:
        with reading():
            if (real := folder.resolve()) in visited:
                return
            visited.add(real)
            entries = sorted((entry.name, entry.is_dir()) for entry in os.scandir(folder))
    except InputError as error:
        yield Origin(shown, None).skipped(error)
        return
    for name, is_folder in entries:
        if is_stray([name]):
            continue
        if is_folder:
            yield from _walk(folder / name, f"{shown}/{repair(name)}", visited)
        else:
            yield _file(folder / name, f"{shown}/{repair(name)}")


def steps_of(name: str) -> list[str]:
    """The folders and the name in the path of an upload or of a file in an archive."""
    return [step for step in repair(name).replace("\\", "/").split("/") if step not in ("", ".", "..")] or ["upload"]


def is_stray(steps: list[str], *, named: bool = False) -> bool:
    """Whether a system or an editor left this file, or it is a README or a program that was not `named` alone."""
    names = [step.lower() for step in steps]
    if any(name.startswith((".", "~$")) or name in _STRAY_NAMES or name.endswith(":zone.identifier") for name in names):
        return True
    return not named and (names[-1].partition(".")[0] in _STRAY_STEMS or names[-1].endswith(_PROGRAM_SUFFIXES))
