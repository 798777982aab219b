"""Zip and gzip archives, opened within the limits on unpacked size and nesting."""

import gzip
import io
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.files.folders import is_stray, steps_of
from auditors.readers.files.input_file import GZIP, ZIP, InputFile, read_whole, reading
from auditors.readers.options import Skipped
from auditors.readers.origin import Origin


class _Allowance:
    """How much one archive, with those inside it, may still unpack to."""

    def __init__(self, packed: int) -> None:
        self._limit = self._left = max(limits.VALUE_BYTES, packed * limits.UNPACKED_RATIO)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise limits.too_large("the archive's unpacked size", self._limit)


def unpack(source: InputFile, allowance: _Allowance | None = None, depth: int = 0) -> Iterator[InputFile | Skipped]:
    """The files in a zip or gzip archive, or the source itself if it is neither."""
    try:
        with reading():
            magic = source.magic()
            if not magic.startswith((ZIP, GZIP)):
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


def _gunzipped(source: InputFile, allowance: _Allowance) -> InputFile:
    """Gzip states no size that can be trusted, so it is measured before any of it is used."""

    def opened() -> Any:
        stream = gzip.GzipFile(mode="rb", fileobj=(packed := source.open()))
        stream.myfileobj = packed  # type: ignore[assignment]  # closed with the stream
        return stream

    with opened() as stream:
        while block := stream.read(limits.MB):
            allowance.spend(len(block))
        return InputFile(source.origin, opened, source.size, source.size / (stream.tell() or 1))


def _unzip(source: InputFile, allowance: _Allowance, depth: int) -> Iterator[InputFile | Skipped]:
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
        members = [m for m in members if not m.filename.endswith("/") and not is_stray(steps_of(m.filename))]
        if not members:
            raise InputError("the archive holds no files")
        for member in members:
            steps = steps_of(member.filename)
            folder = steps[-2] if len(steps) > 1 else PurePosixPath(source.origin.name).stem
            origin = Origin("/".join([source.origin.path, *steps]), folder)
            if member.flag_bits & 1:
                yield origin.skipped("the file needs a password; unpack it first")
            else:
                packing = member.compress_size / (member.file_size or 1)
                inner = InputFile(origin, partial(archive.open, member), member.compress_size, packing)
                yield from unpack(inner, allowance, depth + 1)
