"""Tables with a row to each turn or to each call."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import Any

from msgspec import Struct, structs

from auditors.call import Call
from auditors.errors import InputError
from auditors.readers.assemble import assemble_one
from auditors.readers.chunks import CHUNK_BYTES, Chunk
from auditors.readers.draft import Draft, Found, Problem
from auditors.readers.fields.names import Names
from auditors.readers.fields.times import day_comes_first, is_ambiguous
from auditors.readers.fields.values import Record, as_text, folded_key, is_blank
from auditors.readers.grouping import grouped
from auditors.readers.options import Columns, ReadOptions, Skipped
from auditors.readers.origin import Origin
from auditors.readers.tables.calls import call_in_row, call_in_rows
from auditors.readers.tables.columns import HEADER_ROWS, Layout, chosen_columns, find_layout, header_names, header_score
from auditors.readers.tables.grids import Grid, Row
from auditors.readers.tables.splitting import separate_records
from auditors.text.masking import mask_name

_SAMPLE_ROWS = 200
_CALLS_IN_A_CHUNK = 800
_UNIT = re.compile(
    r"[(\[].*[)\]]|\W*|.|[mµ]s|(?:milli)?sec\w*|min\w*|hours|[hms:]+|[dmy/.: hs-]{6,}|utc", re.IGNORECASE
)


class HeadedGrid(Struct, frozen=True):
    """A grid whose header has been found."""

    grid: Grid
    layout: Layout
    header_row: int
    header_cells: list[Any]
    is_wordy: bool  # enough to be missed if it were passed over

    def rows(self) -> Iterator[Row | Problem]:
        """The rows under the header, without blank ones and repeats of the header."""
        for row in self.grid.rows():
            if isinstance(row, Problem) or (
                row[0] > self.header_row and _is_filled(row[1]) and row[1] != self.header_cells
            ):
                yield row

    def dates(self) -> Iterator[Any]:
        """Every cell that may hold a start time."""
        names = (*self.layout.details.get("started_at", ()), *self.layout.details.get("day", ()), self.layout.stamp)
        indexes = [self.layout.header.index(name) for name in names if name]
        return (row[1][i] for row in self.rows() if isinstance(row, tuple) for i in indexes if i < len(row[1]))

    def day_first(self) -> bool | None:
        """What the table's own dates prove about their order."""
        is_slashed = any(
            is_ambiguous(value) or day_comes_first([value]) is not None for value in islice(self.dates(), 1000)
        )
        return day_comes_first(self.dates()) if is_slashed else None


class _RowReader(Struct, frozen=True):
    """Reads the calls of one table, each from its rows."""

    origin: Origin
    layout: Layout
    day_first: bool | None
    sheet: str
    delimiter: str

    def read(self, calls: list[list[Row]], first: int, options: ReadOptions) -> Iterator[Call | Skipped]:
        options = structs.replace(options, day_first=self.day_first)
        found = [
            (row, f"{position}.{part}" if part > 1 else position, item)
            for position, rows in enumerate(calls, first)
            for part, (row, item) in enumerate(self._found(rows, options), 1)
        ]
        for row, place, item in sorted(found, key=itemgetter(0)):
            item.place = _place(self.sheet, row)
            yield from assemble_one(item, self.origin, options, place)

    def _found(self, rows: list[Row], options: ReadOptions) -> Iterator[tuple[int, Found]]:
        """What the rows under one id hold, each with the number of its first row."""
        numbers, records = [], []
        for number, cells in rows:
            try:
                records.append(self._record(cells))
                numbers.append(number)
            except InputError as error:
                yield number, Problem(str(error))
        if not records:
            return
        layout = self.layout
        whole = len(records) == 1 or options.keep_rows_together
        for part in [range(len(records))] if whole else separate_records(records, layout, options.day_first):
            found: list[Found]
            try:
                own = [records[at] for at in part]
                found = [call_in_rows(own, layout, options)] if layout.by_turn else call_in_row(own[0], layout)
            except InputError as error:
                found = [Problem(str(error))]
            for item in found:
                if part[0] and isinstance(item, Draft):
                    item.split_off = True
                yield numbers[part[0]], item

    def _record(self, cells: list[Any]) -> Record:
        header = self.layout.header
        if len(cells) > len(header) and _is_filled(cells[len(header) :]):
            if header[-1] != self.layout.text:
                raise InputError("the row has more cells than the header; put quotation marks around its text")
            gap = self.delimiter if self.delimiter == "\t" else f"{self.delimiter} "
            cells = [*cells[: len(header) - 1], gap.join(cells[len(header) - 1 :])]
        record = dict(zip(header, cells, strict=False))
        if self.layout.text and self.layout.text not in record and not self.layout.by_turn and len(cells) > 1:
            raise InputError("the row ends before its transcript")
        return record


def open_tables(grids: Iterable[Grid], options: ReadOptions) -> list[HeadedGrid]:
    """A file's tables. Sheets with nothing like speech are passed over where another has some."""
    tables = [table for grid in grids if (table := _open_table(grid, options))]
    if not tables:
        raise InputError("the table is empty")
    chosen_columns(tuple(name for table in tables for name in table.layout.header), options.columns)
    return [table for table in tables if table.is_wordy or not table.layout.question] or tables[-1:]


def _for_a_sheet(columns: Columns, header: tuple[str, ...]) -> Columns:
    """Without the choices that are meant for other sheets."""
    chosen = structs.asdict(columns).items()
    return Columns(**{part: name for part, name in chosen if not name or Names(folded_key(name)).among(header)})


def _open_table(grid: Grid, options: ReadOptions) -> HeadedGrid | None:
    """Find the header, under any title rows, and what each column holds."""
    top = list(islice((row for row in grid.rows() if isinstance(row, tuple) and _is_filled(row[1])), _SAMPLE_ROWS))
    if not top:
        return None
    widths = [sum(not is_blank(cell) for cell in cells) for _, cells in top]
    usual = sorted(widths)[len(widths) // 2]
    scored = [(header_score(row[1], options.columns), row) for row in top[:HEADER_ROWS]]
    wide = [(score, row) for (score, row), width in zip(scored, widths, strict=False) if width >= usual or score > 1]
    score, (number, cells) = max(wide or scored, key=itemgetter(0))  # of equals, the topmost
    if not score and _is_data(cells, [below for at, below in top if at > number]):
        number, cells = number - 1, []
    body = [below for at, below in top if at > number]
    header = header_names(cells, len(cells) or max(map(len, body)))
    sample = [dict(zip(header, below, strict=False)) for below in body]
    layout = find_layout(header, sample, _for_a_sheet(options.columns, header) if grid.sheet else options.columns)
    texts = (cell.strip() for below in body for cell in below if isinstance(cell, str))
    is_wordy = layout.by_turn or any(text.count(" ") > 1 or text.endswith((".", "?", "!")) for text in texts)
    layout = structs.replace(layout, decimal_mark="," if grid.delimiter == ";" else ".")
    return HeadedGrid(grid, layout, header_row=number, header_cells=cells, is_wordy=is_wordy)


def _is_data(cells: list[Any], below: list[list[Any]]) -> bool:
    """Whether a first row of unknown words is no header: it is a sentence, or a value of it comes again."""
    texts = list(map(as_text, cells))
    recurs = any(text and text == as_text(cell) for row in below for text, cell in zip(texts, row, strict=False))
    return recurs or any(len(text) > 60 or (" " in text and text.endswith((".", "!"))) for text in texts)


def cut_tables(grids: Iterable[Grid], origin: Origin, options: ReadOptions) -> Iterator[Chunk | Skipped]:
    """The chunks of a file's tables, and each table that cannot be read as it is."""
    position = 1
    tables = open_tables(grids, options)
    for table in tables:
        grid = table.grid
        if table.layout.question:
            yield origin.skipped(table.layout.question, grid.sheet and f"sheet {mask_name(grid.sheet)}")
            continue
        day_first = table.day_first() if options.day_first is None else options.day_first
        reader = _RowReader(origin, table.layout, day_first, sheet=grid.sheet, delimiter=grid.delimiter)
        for calls, size in _in_chunks(_calls(table)):
            if isinstance(calls, Problem):
                yield origin.skipped(calls.cause, calls.place)
            else:
                yield Chunk(origin, size, partial(reader.read, calls, position))
                position += len(calls)
    if position == 1 and not any(table.layout.question for table in tables):
        raise InputError("the table holds no calls")


def _calls(table: HeadedGrid) -> Iterator[list[Row] | Problem]:
    layout = table.layout
    if not layout.by_turn:
        yield from (row if isinstance(row, Problem) else [row] for row in table.rows() if not _is_caption(row, layout))
        return
    index, order = (layout.header.index(name) if name else None for name in (layout.key, layout.order))
    has_ids = bool(layout.details["call_id"])
    problems: dict[str, Problem] = {}

    def keyed() -> Iterator[tuple[str | None, int, Row]]:
        key = first_turn = turn = ""
        run = 0
        for row in table.rows():
            if isinstance(row, Problem):
                problems[row.place] = row
            elif not _is_caption(row, layout):
                above, key = key, _cell(row, index) or key
                if not has_ids and (layout.in_runs or index is None):  # another person, or turn 1 again, opens a call
                    before, turn = turn, _cell(row, order)
                    first_turn = first_turn or turn
                    run += key != above or (bool(before) and before != turn == first_turn)
                yield f"{run} {key}" if run else key or None, _size(row[1]), row

    yield from grouped(keyed)
    yield from problems.values()


def _cell(row: Row, index: int | None) -> str:
    return "" if index is None or index >= len(row[1]) else as_text(row[1][index]).strip()


def _is_caption(row: Row | Problem, layout: Layout) -> bool:
    """Whether a row without speech is no call's: a total, a note under the table, or a row of units."""
    if isinstance(row, Problem) or layout.text is None:
        return False
    index = layout.header.index(layout.text)
    if index < len(row[1]) and not is_blank(row[1][index]):
        return False
    first = _cell(row, 0).lower()
    if first.startswith(("total", "grand total")) or (" " in first and not _is_filled(row[1][1:])):
        return True
    has_id = any(map(str.isalnum, _cell(row, layout.header.index(layout.key) if layout.key else None)))
    return not has_id and all(_UNIT.fullmatch(as_text(cell).strip()) for cell in row[1])


def _in_chunks(calls: Iterator[list[Row] | Problem]) -> Iterator[tuple[list[list[Row]] | Problem, int]]:
    chunk: list[list[Row]] = []
    size = 0
    for rows in calls:
        if isinstance(rows, Problem):
            yield rows, 0
            continue
        chunk.append(rows)
        size += sum(_size(cells) for _, cells in rows)
        if size >= CHUNK_BYTES or len(chunk) >= _CALLS_IN_A_CHUNK:
            yield chunk, size
            chunk, size = [], 0
    if chunk:
        yield chunk, size


def _is_filled(cells: list[Any]) -> bool:
    if cells and isinstance(cells[0], str) and cells[0].strip():  # nearly always, and this runs for every row
        return True
    return any(cell.strip() if isinstance(cell, str) else cell is not None for cell in cells)


def _size(cells: list[Any]) -> int:
    return sum(
        [len(cell) + 1 if isinstance(cell, str) else 100 * len(cell) if isinstance(cell, list) else 8 for cell in cells]
    )


def _place(sheet: str, number: int) -> str:
    return f"sheet {mask_name(sheet)}, row {number}" if sheet else f"row {number}"
