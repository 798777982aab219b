"""Delimited text, workbooks and Parquet as numbered rows of cells."""

import csv
import io
import re
import zipfile
from collections import Counter, deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from msgspec import Struct

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.chunks import CHUNK_BYTES
from auditors.readers.draft import Problem
from auditors.readers.files.decoding import decode
from auditors.readers.files.input_file import PARQUET, ZIP, InputFile, read_whole
from auditors.readers.options import ReadOptions
from auditors.readers.speakers.roles import is_speaker_label
from auditors.readers.tables.columns import HEADER_ROWS, header_score
from auditors.readers.tables.parquet import read_blocks
from auditors.readers.tables.sheets import read_sheets
from auditors.readers.transcripts.captions import is_captions
from auditors.readers.transcripts.lines import split_label

Row = tuple[int, list[Any]]

_DELIMITERS = ",;\t|"
_SHEET_CORNER = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,8})"')
_MOST_BROKEN_ROWS = 100


class Grid(Struct, frozen=True):
    rows: Callable[[], Iterator[Row | Problem]]  # from the top, each time
    sheet: str = ""
    delimiter: str = ""


def stored_grids(file: InputFile) -> Iterator[Grid]:
    """The table of a Parquet file, or each sheet of a workbook."""
    with file.open() as stream:
        if stream.read(4) == PARQUET:
            yield Grid(lambda: enumerate(_parquet_rows(file)))
            return
        stream.seek(0)
        data = read_whole(stream, "a workbook", limits.VALUE_BYTES, "save it as CSV")
    if data.startswith(ZIP):
        _check_workbook(data)
    if (sheets := read_sheets(data, limits.SHEET_CELLS)) is None:
        raise InputError("this is no workbook, or is damaged or locked; save it as text or CSV")
    for sheet in sheets:
        _check_cells(sheet.cells)
        yield Grid(sheet.rows, sheet.name)


def _check_cells(cells: int) -> None:
    if cells > limits.SHEET_CELLS:
        raise InputError(f"a sheet is over the limit of {limits.SHEET_CELLS:,} cells; save it as CSV")


def _check_workbook(data: bytes) -> None:
    """A sheet is loaded whole, with a cell for every place up to its farthest corner."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > 2 * limits.VALUE_BYTES:
        raise limits.too_large("the workbook's unpacked size", 2 * limits.VALUE_BYTES, "save it as CSV")
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/") and not member.flag_bits & 1:
            with archive.open(member) as sheet:
                corner = _SHEET_CORNER.search(sheet.read(4096))
            if corner:
                width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(corner[1])))
                _check_cells(width * int(corner[2]))


def _parquet_rows(file: InputFile) -> Iterator[list[Any]]:
    most_bytes = limits.unpacked_bytes(file.size)
    with file.open() as stream:
        for block in read_blocks(stream, most_bytes):
            if isinstance(block, list):
                yield from block
            elif block == "too large":
                raise limits.too_large("the Parquet file's unpacked size", most_bytes, "save it as CSV")
            elif block == "damaged":
                raise InputError("the Parquet file is damaged")


def delimited_grid(file: InputFile, head: bytes, options: ReadOptions) -> Grid | None:
    """The table in a text file, if it has a header that we know or is named as a table."""
    lines = head.decode(errors="replace").splitlines(keepends=True)[: 20 * HEADER_ROWS]
    labels = (split_label(line.strip())[0] for line in islice(filter(str.strip, lines), 3))
    if all(label and is_speaker_label(label) for label in labels) or is_captions("".join(lines)):
        return None
    samples = {mark: _sample(lines, mark) for mark in _DELIMITERS if mark == "," or mark.encode() in head}
    scores = {mark: max((header_score(row, options.columns) for row in samples[mark]), default=0) for mark in samples}
    roles = {mark: sum(any(map(_is_role, row[:-1])) for row in samples[mark]) for mark in samples}
    delimiter = max(samples, key=lambda mark: (scores[mark], _regularity(samples[mark]), roles[mark]))
    has_roles = roles[delimiter] > max(1, 0.8 * len(samples[delimiter]))
    if file.origin.suffix in ("csv", "tsv") or scores[delimiter] > 1 or has_roles:
        return Grid(partial(_delimited_rows, file, delimiter), delimiter=delimiter)
    return None


def _is_role(cell: str) -> bool:
    return cell.strip().isalpha() and len(cell) > 1 and is_speaker_label(cell)


def _sample(lines: list[str], delimiter: str) -> list[list[str]]:
    return list(islice(filter(any, _reader(iter(lines), delimiter, strict=False)), HEADER_ROWS))


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows share a width of several cells, and that width."""
    return max(((count, width) for width, count in Counter(map(len, rows)).items() if width > 1), default=(0, 0))


def _reader(lines: Iterator[str], delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.CALL_CHARACTERS))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict)


def _text_lines(file: InputFile) -> Iterator[str]:
    with file.open_text() as stream:
        while block := stream.read(CHUNK_BYTES):
            rest = stream.readline(limits.TEXT_BYTES)
            if len(rest) == limits.TEXT_BYTES:
                raise limits.too_large("a row", limits.TEXT_BYTES)
            yield from io.StringIO(decode(block + rest), newline="")


def _delimited_rows(file: InputFile, delimiter: str) -> Iterator[Row | Problem]:
    """A quote that is never closed would swallow the rows below it, so those are read again without its line."""
    lines = _text_lines(file)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    number = 0
    for _ in range(_MOST_BROKEN_ROWS):
        reader = _reader(feed(), delimiter, strict=True)
        while True:
            number += 1
            taken.clear()
            try:
                yield number, next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                if len(taken) > 1 or "field limit" in str(error) or taken[0].count('"') % 2:
                    break
                # Quotes that pair up within the line were typed as part of the speech.
                yield number, next(_reader(iter(taken), delimiter, strict=False))
        cause = (
            f"a quotation mark is never closed, or a cell is over the limit of {limits.CALL_CHARACTERS:,} characters"
        )
        yield Problem(cause, f"row {number}")
        again.extendleft(reversed(taken[1:]))
    raise InputError(f"reading stopped at row {number}, after {_MOST_BROKEN_ROWS} rows with unclosed quotation marks")
