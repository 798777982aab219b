"""An Excel workbook in which text is always text, and which goes on where a cell or a sheet is full."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import gettempdir
from typing import Any, BinaryIO

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from auditors.output.exports.cells import split_cell
from auditors.output.exports.table import Kind, Row
from auditors.running.private_files import draft_folder

ROWS_IN_A_SHEET = 1_048_576
_LONG_TEXT = "Long text"
_LONG_TEXT_COLUMNS: dict[str, Kind] = {"sheet": "text", "row": "integer", "column": "text", "continues": "text"}


def write(columns: dict[str, Kind], rows: Iterable[Row], file: BinaryIO) -> None:
    """Write the table. Rows wait in a private temporary folder, not in memory."""
    with draft_folder(Path(gettempdir())) as folder:
        workbook = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheets = _Sheets(workbook, "Data", columns)
        sheets.start()
        long_text = _Sheets(workbook, _LONG_TEXT, _LONG_TEXT_COLUMNS)
        for row in rows:
            for column, overflow in sheets.add(row):
                long_text.add([*sheets.last_place, column, overflow])
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps


class _Sheets:
    """One table, over as many sheets as it takes."""

    def __init__(self, workbook: Any, name: str, columns: dict[str, Kind]) -> None:
        self._workbook = workbook
        self._name = name
        self._columns = columns
        self._time = workbook.add_format({"num_format": 'yyyy-mm-dd hh:mm:ss "UTC"'})
        self._text = workbook.add_format({"num_format": "@"})  # stays text even when someone edits the cell
        self._sheets: list[Any] = []
        self._rows = ROWS_IN_A_SHEET

    @property
    def last_place(self) -> tuple[str, int]:
        return self._sheets[-1].name, self._rows

    def start(self) -> None:
        sheet = self._workbook.add_worksheet(f"{self._name} {len(self._sheets) + 1}" if self._sheets else self._name)
        bold = self._workbook.add_format({"bold": True})
        for position, (name, kind) in enumerate(self._columns.items()):
            sheet.set_column(position, position, max(len(name) + 2, 24 if kind in ("text", "time") else 10))
            sheet.write_string(0, position, name, bold)
        sheet.freeze_panes(1, 0)
        self._sheets.append(sheet)
        self._rows = 1

    def add(self, row: Row) -> Iterable[tuple[str, str]]:
        """Write a row, and return the (column, text) that its cells had no room for."""
        if self._rows == ROWS_IN_A_SHEET:
            self.start()
        sheet = self._sheets[-1]
        left_over = []
        for position, (column, value) in enumerate(zip(self._columns, row, strict=True)):
            if isinstance(value, str):
                first, *rest = split_cell(value)
                left_over += [(column, overflow) for overflow in rest]
                note = f" [continued on the sheet {_LONG_TEXT}]" if rest else ""
                sheet.write_string(self._rows, position, first + note, self._text)
            elif isinstance(value, datetime):
                time = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
                sheet.write_datetime(self._rows, position, time, self._time)
            elif value is not None:
                sheet.write_number(self._rows, position, value)
        self._rows += 1
        return left_over
