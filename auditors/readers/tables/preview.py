"""A look at a table before it is read, so that the user can choose its columns."""

from itertools import islice

from msgspec import Struct

from auditors.readers import deferred
from auditors.readers.chunks import CHUNK_BYTES
from auditors.readers.fields.caches import forgetting
from auditors.readers.fields.times import is_ambiguous
from auditors.readers.fields.values import as_text
from auditors.readers.files.archives import unpacked_files
from auditors.readers.files.decoding import is_binary
from auditors.readers.files.input_file import InputFile, reading
from auditors.readers.formats import is_json
from auditors.readers.options import DEFAULT_OPTIONS, Columns, Input, ReadOptions
from auditors.text.joining import single_spaced
from auditors.text.masking import kind_of_header, mask, mask_field, mask_name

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
    files = unpacked_files(given)
    with reading(), forgetting():
        if not isinstance(file := next(files, None), InputFile):
            return None
        if file.is_binary_table():
            grids = list(deferred.grids.stored_grids(file))
        else:
            head = file.head(CHUNK_BYTES)
            if is_json(file, head) or is_binary(head):
                return None
            grid = deferred.grids.delimited_grid(file, head, options)
            grids = [grid] if grid else []
        tables = [deferred.tables.open_table(grid, options) for grid in grids]
        return _preview(max(tables, key=lambda table: table.layout.has_speech), options) if tables else None


def _preview(table: "deferred.tables.HeadedGrid", options: ReadOptions) -> TablePreview:
    layout = table.layout
    rows = [row[1] for row in islice(table.rows(), _ROWS) if isinstance(row, tuple)]
    dated = {name for detail in ("started_at", "day", "ended_at") for name in layout.details.get(detail, ())}
    shown: list[list[str]] = [[] for _ in rows]
    for index, name in enumerate(layout.header):
        texts = [_text(cells[index]) if index < len(cells) else "" for cells in rows]
        is_detail = name in (*dated, layout.stamp, *layout.details.get("call_id", ()))
        if name == layout.text and layout.by_turn and texts:
            # As the turns of one call, since a question in one row tells what the next row holds.
            texts = mask("\n".join(map(single_spaced, texts))).split("\n")
        else:
            texts = [
                mask_name(text) if is_detail and not kind_of_header(name) else mask_field(name, text) for text in texts
            ]
        for cells, text in zip(shown, texts, strict=True):
            cells.append(text[:_CELL_CHARACTERS])
    undecided = options.day_first is None and table.day_first() is None
    ambiguous = undecided and any(map(is_ambiguous, islice(table.dates(), 5000)))
    header = list(map(mask_name, layout.header))
    return TablePreview(header, shown, columns=layout.columns(), clear=layout.has_speech, ambiguous_dates=ambiguous)


def _text(cell: object) -> str:
    return (str(cell) if isinstance(cell, list | dict) else as_text(cell))[: 10 * _CELL_CHARACTERS]
