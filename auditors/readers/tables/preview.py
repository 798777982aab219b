"""A look at a table before it is read, so that the user can choose its columns and see what comes of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from msgspec import Struct, structs

from auditors.call import Call
from auditors.readers import deferred
from auditors.readers.chunks import CHUNK_BYTES
from auditors.readers.fields.caches import forgetting
from auditors.readers.fields.times import is_ambiguous
from auditors.readers.fields.values import as_text
from auditors.readers.files.archives import unpacked_files
from auditors.readers.files.decoding import is_binary
from auditors.readers.files.input_file import InputFile, reading
from auditors.readers.formats import is_json, read_chunk
from auditors.readers.options import DEFAULT_OPTIONS, Columns, Input, ReadOptions
from auditors.readers.origin import Origin
from auditors.text.joining import single_spaced
from auditors.text.masking import kind_of_header, mask, mask_field, mask_name

FIRST_ROWS = 2000
_ROWS = 10
_CELL_CHARACTERS = 300


class TablePreview(Struct, frozen=True):
    header: list[str]
    rows: list[list[str]]  # masked and shortened
    columns: Columns  # as the reader takes them
    clear: bool  # false until the user says where the speech is, or the id
    ambiguous_dates: bool  # true until the user says whether the day comes first
    doubtful: bool = False  # the headers did not say which column is which
    sheet: str = ""


def preview_table(given: Input, options: ReadOptions = DEFAULT_OPTIONS) -> TablePreview | None:
    """The top of a file's least clear table, or None if it holds no table. A damaged one is an InputError."""
    with _grids(given, options) as (_, grids):
        if not grids:
            return None
        tables = deferred.tables.open_tables(grids, options)
        ambiguous = options.day_first is None and any(
            table.day_first() is None and any(map(is_ambiguous, islice(table.dates(), 5000))) for table in tables
        )
        return _preview(max(tables, key=lambda table: (bool(table.layout.question), table.layout.guessed)), ambiguous)


def first_calls(given: Input, options: ReadOptions = DEFAULT_OPTIONS) -> tuple[list[Call], bool]:
    """The calls in the first rows of a file's tables, unmasked, and whether those rows are all."""
    with _grids(given, options) as (origin, grids):
        tops = [list(islice(grid.rows(), FIRST_ROWS + 1)) for grid in grids]
        short = [structs.replace(grid, rows=top.__iter__) for grid, top in zip(grids, tops, strict=True)]
        chunks = deferred.tables.cut_tables(short, origin, options)
        calls = [item for chunk in chunks for item in read_chunk(chunk, options) if isinstance(item, Call)]
        return calls, all(len(top) <= FIRST_ROWS for top in tops)


@contextmanager
def _grids(given: Input, options: ReadOptions) -> Iterator[tuple[Origin, list["deferred.grids.Grid"]]]:
    files = unpacked_files(given)
    with reading(), forgetting():
        if not isinstance(file := next(files, None), InputFile):
            yield Origin("", None), []
        elif file.is_binary_table():
            yield file.origin, list(deferred.grids.stored_grids(file))
        else:
            head = file.head(CHUNK_BYTES)
            is_table = not (is_json(file, head) or is_binary(head))
            grid = deferred.grids.delimited_grid(file, head, options) if is_table else None
            yield file.origin, [grid] if grid else []


def _preview(table: "deferred.tables.HeadedGrid", ambiguous_dates: bool) -> TablePreview:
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
    return TablePreview(
        list(map(mask_name, layout.header)),
        shown,
        columns=layout.columns(),
        clear=not layout.question,
        ambiguous_dates=ambiguous_dates,
        doubtful=layout.guessed,
        sheet=mask_name(table.grid.sheet),
    )


def _text(cell: object) -> str:
    return (str(cell) if isinstance(cell, list | dict) else as_text(cell))[: 10 * _CELL_CHARACTERS]
