"""Reads a table of sentences and their ratings."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise
from statistics import median_high
from typing import Any

from msgspec import Struct

from auditors.errors import InputError
from auditors.readers.draft import Problem
from auditors.readers.fields.values import as_number, as_text, folded_key, is_blank
from auditors.readers.files.decoding import repair
from auditors.readers.files.input_file import reading
from auditors.readers.options import Columns, Input, ReadOptions, Skipped
from auditors.readers.origin import Origin
from auditors.readers.tables.columns import HEADER_ROWS, header_names
from auditors.readers.tables.grids import Row
from auditors.readers.tables.lone import grids_in, only_file
from auditors.text.masking import mask

MOST_ROWS = 200_000

_NAMES = {
    "text": ("sentence", "sentences", "text", "request", "utterance", "phrase", "turn", "message"),
    "rating": (
        *("rating", "ratings", "score", "politeness", "politenessrating", "politenessscore", "normalizedscore"),
        *("meanrating", "averagerating", "mean", "average"),
    ),
}
_COUNTERS = ("id", "no", "n", "number", "row", "index", "")
_TOTALS = ("total", "grandtotal", "sum", "average", "mean")
_SAMPLE_ROWS = 100


class Ratings(Struct, frozen=True):
    sentences: list[str]
    ratings: list[float]
    skipped: list[Skipped]
    text_column: str
    rating_column: str


def read_ratings(table: Input, text_column: str | None = None, rating_column: str | None = None) -> Ratings:
    """The rated sentences of a CSV, workbook or Parquet file. Columns that are not named are looked for."""
    with reading():
        file = only_file(table, "the table of sentences and ratings")
        errors = []
        for grid in grids_in(file, ReadOptions(columns=Columns(text=text_column, outcome=rating_column))):
            rows = (row for row in grid.rows() if isinstance(row, Problem) or not all(map(is_blank, row[1])))
            top = list(islice(rows, HEADER_ROWS + _SAMPLE_ROWS))
            try:
                layout = _find_layout([row for row in top if not isinstance(row, Problem)], text_column, rating_column)
            except InputError as error:
                errors.append(error)
            else:
                return _collect(chain(top, rows), layout, file.origin)
    raise errors[0] if errors else InputError("the file holds no table of sentences and ratings")


class _Layout(Struct, frozen=True):
    header: tuple[str, ...]
    header_row: int
    text: int
    rating: int


def _find_layout(top: list[Row], text_column: str | None, rating_column: str | None) -> _Layout:
    """The header is the row that names a column, or else the one above the first that holds a number."""
    wanted = {*chain(*_NAMES.values()), *(folded_key(name) for name in (text_column, rating_column) if name)}
    wide = [row for row in top if sum(not is_blank(cell) for cell in row[1]) > 1]
    named = (row for row in wide[:HEADER_ROWS] if any(folded_key(as_text(cell)) in wanted for cell in row[1]))
    above = (row for row, below in pairwise(wide) if _holds_number(below))
    number, cells = next((row for row in chain(named, islice(above, 1)) if not _holds_number(row)), (-1, []))
    body = [row[1] for row in wide if row[0] > number]
    if not body:
        raise InputError("the table needs rows with a sentence and its rating")
    header = header_names(cells, len(cells) or median_high(map(len, body)))
    columns = [[row[at] for row in body if at < len(row) and not is_blank(row[at])] for at in range(len(header))]
    worded = [at for at, column in enumerate(columns) if sum(map(_is_sentence, column)) * 2 > len(column)]
    numeric = [
        at
        for at, column in enumerate(columns)
        if sum(_rating(cell) is not None for cell in column) * 2 > len(column)
        and folded_key(header[at]) not in _COUNTERS
        and list(map(_rating, column)) not in (list(range(len(column))), list(range(1, len(column) + 1)))
    ]
    text = _choose("text", header, text_column, worded)
    return _Layout(header, header_row=number, text=text, rating=_choose("rating", header, rating_column, numeric))


def _choose(kind: str, header: tuple[str, ...], chosen: str | None, likely: list[int]) -> int:
    keys = list(map(folded_key, header))
    if chosen:
        found = [at for at, name in enumerate(header) if name == chosen]
        found = found or [at for at, key in enumerate(keys) if key == folded_key(chosen)]
    else:
        found = [at for at in likely if keys[at] in _NAMES[kind]] or likely
    if len(found) == 1:
        return found[0]
    listed = ", ".join(repr(mask(header[at])[:40]) for at in (found or range(len(header)))[:12])
    if found:
        raise InputError(f"several columns could hold the {kind} ({listed}); name one as the {kind} column")
    if chosen:
        raise InputError(f"there is no column {chosen!r}; the table has {listed}")
    raise InputError(f"no column holds {'sentences' if kind == 'text' else 'ratings as numbers'}; it has {listed}")


def _collect(rows: Iterator[Row | Problem], layout: _Layout, origin: Origin) -> Ratings:
    names = layout.header[layout.text], layout.header[layout.rating]
    found = Ratings(sentences=[], ratings=[], skipped=[], text_column=names[0], rating_column=names[1])
    for count, row in enumerate(rows):
        if count > MOST_ROWS:
            raise InputError(f"the table is over the limit of {MOST_ROWS:,} rows")
        if isinstance(row, Problem):
            found.skipped.append(origin.skipped(row.cause, row.place))
            continue
        number, cells = row
        text, rated = (as_text(cells[at]).strip() if at < len(cells) else "" for at in (layout.text, layout.rating))
        if number <= layout.header_row or (text, rated) == names or folded_key(text[:20]) in _TOTALS:
            continue
        if not all(map(is_blank, cells[len(layout.header) :])):
            found.skipped.append(origin.skipped("it has more cells than the header", f"row {number}"))
        elif not text:
            found.skipped.append(origin.skipped("it has no sentence", f"row {number}"))
        elif (rating := _rating(rated)) is None:
            found.skipped.append(origin.skipped("its rating is not a number", f"row {number}"))
        else:
            found.sentences.append(repair(text))
            found.ratings.append(rating)
    return found


def _rating(cell: Any) -> float | None:
    return as_number(as_text(cell).strip().replace("−", "-").removesuffix("%"))


def _holds_number(row: Row) -> bool:
    return any(_rating(cell) is not None for cell in row[1])


def _is_sentence(cell: Any) -> bool:
    return isinstance(cell, str) and " " in cell.strip() and any(map(str.isalpha, cell))
