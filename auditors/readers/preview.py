"""A look at a table before it is read, so that the user can choose its columns."""

from itertools import islice

from msgspec import Struct

from auditors.readers.formats import grids
from auditors.readers.options import DEFAULT_OPTIONS, Columns, Input, ReadOptions
from auditors.readers.sources import Source, files, reading, unpack
from auditors.readers.tables import Table, open_table
from auditors.readers.times import is_ambiguous
from auditors.readers.values import as_text

_ROWS = 10
_CELL_CHARACTERS = 300


class TablePreview(Struct, frozen=True):
    header: list[str]
    rows: list[list[str]]  # masked and shortened
    columns: Columns  # as the reader takes them
    clear: bool  # false until the user says where the speech is
    ambiguous_dates: bool  # true until the user says whether the day comes first


def preview_table(given: Input, options: ReadOptions = DEFAULT_OPTIONS) -> TablePreview | None:
    """The top of the first table in a file, or None if it holds no table. A damaged one is an InputError."""
    file = next(files(given), None)
    with reading():
        for source in islice(unpack(file), 1) if isinstance(file, Source) else ():
            tables = (
                [open_table(grid, options) for grid in grids(source, options)] if isinstance(source, Source) else []
            )
            if tables:
                return _preview(next((table for table in tables if table.layout.has_speech), tables[0]), options)
    return None


def _preview(table: Table, options: ReadOptions) -> TablePreview:
    from auditors.text.masking import mask, mask_name

    layout = table.layout
    rows = [row[1] for row in islice(table.rows(), _ROWS) if isinstance(row, tuple)]
    dated = {name for detail in ("started_at", "day", "ended_at") for name in layout.details.get(detail, ())}
    shown: list[list[str]] = [[] for _ in rows]
    for index, name in enumerate(layout.header):
        texts = [_text(cells[index]) if index < len(cells) else "" for cells in rows]
        is_detail = name in (*dated, layout.stamp, *layout.details.get("call_id", ()))
        for cells, text in zip(shown, texts, strict=True):
            cells.append((mask_name(text) if is_detail else mask(text))[:_CELL_CHARACTERS])
    undecided = options.day_first is None and table.day_first() is None
    ambiguous = undecided and any(map(is_ambiguous, islice(table.dates(), 5000)))
    return TablePreview(list(layout.header), shown, layout.columns(), layout.has_speech, ambiguous)


def _text(cell: object) -> str:
    return (str(cell) if isinstance(cell, list | dict) else as_text(cell))[: 10 * _CELL_CHARACTERS]
