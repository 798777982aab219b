"""Parquet, with a type for every column even when it is empty."""

from collections.abc import Iterable
from itertools import islice
from typing import BinaryIO

import pyarrow
import pyarrow.parquet

from auditors.output.exports.table import Kind, Row

_ROWS_IN_A_GROUP = 20_000
_TYPES = {
    "text": pyarrow.string(),
    "integer": pyarrow.int64(),
    "number": pyarrow.float64(),
    "time": pyarrow.timestamp("us", "UTC"),
}


def write(columns: dict[str, Kind], rows: Iterable[Row], file: BinaryIO) -> None:
    """Write the table, one group of rows at a time."""
    schema = pyarrow.schema({name: _TYPES[kind] for name, kind in columns.items()})
    rows = iter(rows)
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        while group := list(islice(rows, _ROWS_IN_A_GROUP)):
            writer.write_table(pyarrow.table(list(zip(*group, strict=True)), schema=schema))
