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
from auditors.readers.files.documents import WORD_BODY, document_text
from auditors.readers.files.folders import files, is_stray, steps_of
from auditors.readers.files.input_file import GZIP, ZIP, InputFile, read_whole, reading
from auditors.readers.options import Input, Skipped
from auditors.readers.origin import Origin


class _Allowance:
    """How much one archive, with those inside it, may still unpack to."""

    def __init__(self, packed: int) -> None:
        self._limit = self._left = limits.unpacked_bytes(packed)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise limits.too_large("the archive's unpacked size", self._limit)


def unpacked_files(given: Input) -> Iterator[InputFile | Skipped]:
    """The files of an input, with archives opened. One from an archive can be read until the next is asked for."""
    for file in files(given):
        yield from unpack(file)


def unpack(
    file: InputFile | Skipped, allowance: _Allowance | None = None, depth: int = 0
) -> Iterator[InputFile | Skipped]:
    """The files in a zip or gzip archive, or the file itself if it is neither."""
    if isinstance(file, Skipped):
        yield file
        return
    try:
        with reading():
            magic = file.magic()
            if not magic.startswith((ZIP, GZIP)):
                yield file
                return
            if depth >= limits.ARCHIVE_NESTING:
                raise InputError(f"archives are nested deeper than the limit of {limits.ARCHIVE_NESTING}")
            allowance = allowance or _Allowance(file.size)
            if magic == ZIP:
                yield from _unzip(file, allowance, depth)
            else:
                yield from unpack(_gunzipped(file, allowance), allowance, depth + 1)
    except InputError as error:
        yield file.origin.skipped(error)


def _gunzipped(file: InputFile, allowance: _Allowance) -> InputFile:
    """Gzip states no size that can be trusted, so it is measured before any of it is used."""

    def opened() -> Any:
        stream = gzip.GzipFile(mode="rb", fileobj=(packed := file.open()))
        stream.myfileobj = packed  # type: ignore[assignment]  # closed with the stream
        return stream

    with opened() as stream:
        while block := stream.read(limits.MB):
            allowance.spend(len(block))
        return InputFile(file.origin, opened, file.size, packing=file.size / (stream.tell() or 1))


def _unzip(file: InputFile, allowance: _Allowance, depth: int) -> Iterator[InputFile | Skipped]:
    with file.open() as stream:
        seekable = io.BytesIO(read_whole(stream, "an archive in an archive", limits.VALUE_BYTES)) if depth else stream
        archive = zipfile.ZipFile(seekable)
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        if any(member.header_offset < 0 for member in members):
            raise zipfile.BadZipFile
        allowance.spend(sum(member.file_size for member in members))
        if WORD_BODY in archive.namelist():
            text = document_text(archive)
            yield InputFile(file.origin, partial(io.BytesIO, text), file.size, packing=file.size / (len(text) or 1))
            return
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # an office document
            yield file
            return
        members = [m for m in members if not m.filename.endswith("/") and not is_stray(steps_of(m.filename))]
        if not members:
            raise InputError("the archive holds no files")
        for member in members:
            steps = steps_of(member.filename)
            folder = steps[-2] if len(steps) > 1 else PurePosixPath(file.origin.name).stem
            origin = Origin("/".join([file.origin.path, *steps]), folder)
            if member.flag_bits & 1:
                yield origin.skipped("the file needs a password; unpack it first")
            else:
                packing = member.compress_size / (member.file_size or 1)
                inner = InputFile(origin, partial(archive.open, member), member.compress_size, packing=packing)
                yield from unpack(inner, allowance, depth + 1)
