"""CSV that a spreadsheet opens as it was meant, and in which no text can run as a formula."""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterable
from datetime import datetime
from types import SimpleNamespace
from typing import Any, BinaryIO

from auditors.card import Card
from auditors.output.exports.cells import split_cell
from auditors.output.exports.table import Kind, Row, card_row
from auditors.text.printable import printable

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_RETURNS_THE_LINE = SimpleNamespace(write=str.encode)  # `writerow` returns whatever its file's `write` does
_CUT = " [cut here: the other export formats hold the whole text]"


def csv_line(row: Iterable[Any]) -> bytes:
    """One row, with its line end."""
    line: bytes = csv.writer(_RETURNS_THE_LINE).writerow(map(_cell, row))
    return line


def csv_card(card: Card) -> bytes:
    """One call's row."""
    return csv_line(card_row(card))


def csv_header(columns: Iterable[str]) -> bytes:
    """The first line. Without the byte order mark, Excel would not read the file as UTF-8."""
    return BOM_UTF8 + csv_line(columns)


def write(columns: dict[str, Kind], rows: Iterable[Row], file: BinaryIO) -> None:
    """Write the table, row by row."""
    file.write(csv_header(columns))
    file.writelines(map(csv_line, rows))


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        text = printable(value)
        if text.lstrip().startswith(_FORMULA_STARTS) or text.startswith("\t"):
            text = "'" + text
        first, *rest = split_cell(text)  # Excel would spill a longer one over the rows below
        return first + _CUT if rest else first
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    return value
