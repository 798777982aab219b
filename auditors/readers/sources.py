"""The files behind the user's input: folders walked, archives opened, stray system files passed over."""

import codecs
import gzip
import io
import json
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from msgspec import Struct

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.decoding import repair
from auditors.readers.options import Input, Skipped, Upload
from auditors.readers.origin import Origin

ZIP, PARQUET, _GZIP, _OLD_OFFICE = b"PK\x03\x04", b"PAR1", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_STRAY_NAMES = frozenset(
    {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "__pycache__"}
)
_STRAY_STEMS = frozenset({"readme", "license", "licence"})
_PROGRAM_SUFFIXES = (".py", ".pyc", ".typed", ".js", ".ts", ".sh", ".bat", ".ps1", ".toml", ".ini", ".cfg", ".lnk")
_BLOCK = 2**16


class Source(Struct, frozen=True):
    """A file that can be read from its start any number of times."""

    origin: Origin
    open: Callable[[], IO[bytes]]
    size: int  # as stored
    packing: float = 1  # stored bytes to each byte that is read

    def magic(self) -> bytes:
        """Its first bytes, which tell binary formats apart."""
        with self.open() as stream:
            return stream.read(4)

    def is_binary_table(self) -> bool:
        """Whether it is Parquet or an office document. Any other zip has been unpacked by now."""
        return self.magic() in (PARQUET, ZIP, _OLD_OFFICE)

    def head(self, size: int) -> bytes:
        """The start of its text."""
        with self.open_text() as stream:
            return stream.read(size)

    def open_text(self) -> IO[bytes]:
        """Its bytes without a byte-order mark and with UTF-16 recoded, so that they can be cut at line ends."""
        stream = self.open()
        encoding = json.detect_encoding(stream.read(4))
        stream.seek(len(codecs.BOM_UTF8) if encoding == "utf-8-sig" else 0)
        if encoding.startswith("utf-8"):
            return stream
        text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
        return io.BufferedReader(_Recoded(text))


class _Recoded(io.RawIOBase):
    """Text as a stream of UTF-8."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._pending = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._pending = self._pending or self._text.read(_BLOCK).encode()
        size = min(len(buffer), len(self._pending))
        buffer[:size], self._pending = self._pending[:size], self._pending[size:]
        return size

    def close(self) -> None:
        self._text.close()
        super().close()


class _Allowance:
    """How much one archive, with those inside it, may still unpack to."""

    def __init__(self, packed: int) -> None:
        self._limit = self._left = max(limits.VALUE_BYTES, packed * limits.UNPACKED_RATIO)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise limits.too_large("the archive's unpacked size", self._limit)


@contextmanager
def reading() -> Iterator[None]:
    """Turn the failures of a disk or an archive into an InputError."""
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeError):
        raise InputError("the file is damaged or cut short") from None
    except NotImplementedError:
        raise InputError("the archive is packed in a way that cannot be read; unpack it first") from None
    except FileNotFoundError:
        raise InputError("there is no such file or folder") from None
    except OSError as error:
        raise InputError(f"the file cannot be read ({error.strerror or 'it is damaged'})") from None


def read_whole(stream: IO[bytes], what: str, limit: int, advice: str = "") -> bytes:
    """All of a stream that must fit in memory."""
    whole = io.BytesIO()
    while block := stream.read(16 * _BLOCK):
        if whole.write(block) and whole.tell() > limit:
            raise limits.too_large(what, limit, advice)
    return whole.getvalue()


def files(inputs: Input | Iterable[Input]) -> Iterator[Source | Skipped]:
    """The files that were named or uploaded and those in named folders, in order, with archives still closed."""
    for given in [inputs] if isinstance(inputs, str | os.PathLike | Upload) else inputs:
        if isinstance(given, Upload):
            steps = _steps(given.name)
            if not _is_stray(steps, named=len(steps) < 2):
                origin = Origin("/".join(steps), steps[-2] if len(steps) > 1 else None)
                yield Source(origin, partial(io.BytesIO, given.data), len(given.data))
        elif os.path.isdir(given):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            folder = _absolute(given)
            found = _walk(folder, repair(folder.name), set())
            yield next(found, None) or Origin(repair(folder.name), None).skipped("the folder holds no files")
            yield from found
        else:
            path = _absolute(given)
            yield _file(path, repair(path.name), named=True)


def total_size(inputs: Input | Iterable[Input]) -> int:
    """The bytes of the input as stored, which the sizes of its pieces add up to."""
    return sum(file.size for file in files(inputs) if isinstance(file, Source))


def _absolute(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (resolve would also follow links, and so rename the campaign)


def _file(path: Path, shown: str, *, named: bool = False) -> Source | Skipped:
    origin = Origin(shown, repair(path.parent.name) or None)
    try:
        with reading():
            if path.is_file():
                return Source(origin, lambda: path.open("rb"), path.stat().st_size)
            if not named and path.exists():
                raise InputError("this is not a regular file")
            path.stat()
            drained = cache(partial(_drain, path))
            return Source(Origin(shown, None), lambda: io.BytesIO(drained()), 0)
    except InputError as error:
        return origin.skipped(error)


def _drain(pipe: Path) -> bytes:
    with pipe.open("rb") as stream:
        return read_whole(stream, "input from a pipe", limits.VALUE_BYTES, "save it to a file")


def _walk(folder: Path, shown: str, visited: set[Path]) -> Iterator[Source | Skipped]:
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
        if _is_stray([name]):
            continue
        if is_folder:
            yield from _walk(folder / name, f"{shown}/{repair(name)}", visited)
        else:
            yield _file(folder / name, f"{shown}/{repair(name)}")


def _steps(name: str) -> list[str]:
    return [step for step in repair(name).replace("\\", "/").split("/") if step not in ("", ".", "..")] or ["upload"]


def _is_stray(steps: list[str], *, named: bool = False) -> bool:
    """Whether a system or an editor left this file, or it is a README or a program that was not `named` alone."""
    names = [step.lower() for step in steps]
    if any(name.startswith((".", "~$")) or name in _STRAY_NAMES or name.endswith(":zone.identifier") for name in names):
        return True
    return not named and (names[-1].partition(".")[0] in _STRAY_STEMS or names[-1].endswith(_PROGRAM_SUFFIXES))


def unpack(source: Source, allowance: _Allowance | None = None, depth: int = 0) -> Iterator[Source | Skipped]:
    """The files in a zip or gzip archive, or the source itself if it is neither."""
    try:
        with reading():
            magic = source.magic()
            if not magic.startswith((ZIP, _GZIP)):
                yield source
                return
            if depth >= limits.ARCHIVE_NESTING:
                raise InputError(f"archives are nested deeper than the limit of {limits.ARCHIVE_NESTING}")
            allowance = allowance or _Allowance(source.size)
            if magic == ZIP:
                yield from _unzip(source, allowance, depth)
            else:
                yield from unpack(_gunzipped(source, allowance), allowance, depth + 1)
    except InputError as error:
        yield source.origin.skipped(error)


def _gunzipped(source: Source, allowance: _Allowance) -> Source:
    """Gzip states no size that can be trusted, so it is measured before any of it is used."""

    def opened() -> Any:
        stream = gzip.GzipFile(mode="rb", fileobj=(packed := source.open()))
        stream.myfileobj = packed  # type: ignore[assignment]  # closed with the stream
        return stream

    with opened() as stream:
        while block := stream.read(16 * _BLOCK):
            allowance.spend(len(block))
        return Source(source.origin, opened, source.size, source.size / (stream.tell() or 1))


def _unzip(source: Source, allowance: _Allowance, depth: int) -> Iterator[Source | Skipped]:
    with source.open() as stream:
        seekable = io.BytesIO(read_whole(stream, "an archive in an archive", limits.VALUE_BYTES)) if depth else stream
        archive = zipfile.ZipFile(seekable)
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        if any(member.header_offset < 0 for member in members):
            raise zipfile.BadZipFile
        allowance.spend(sum(member.file_size for member in members))
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # an office document
            yield source
            return
        members = [m for m in members if not m.filename.endswith("/") and not _is_stray(_steps(m.filename))]
        if not members:
            raise InputError("the archive holds no files")
        for member in members:
            steps = _steps(member.filename)
            folder = steps[-2] if len(steps) > 1 else PurePosixPath(source.origin.name).stem
            origin = Origin("/".join([source.origin.path, *steps]), folder)
            if member.flag_bits & 1:
                yield origin.skipped("the file needs a password; unpack it first")
            else:
                packing = member.compress_size / (member.file_size or 1)
                inner = Source(origin, partial(archive.open, member), member.compress_size, packing)
                yield from unpack(inner, allowance, depth + 1)
