"""Cards as files. Every format is streamed, and text stays text in all of them."""

from collections.abc import Iterable
from importlib import import_module
from typing import BinaryIO

from auditors.card import Card
from auditors.errors import AuditorsError
from auditors.output.exports import to_json
from auditors.output.exports.table import CARD_COLUMNS, Kind, Row, card_row

# Each format is named as its files end.
MEDIA_TYPES = {
    "jsonl": "application/jsonl",
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "parquet": "application/vnd.apache.parquet",
}
JSON_WRITERS = {"jsonl": to_json.write_lines, "json": to_json.write_list}


def write_cards(cards: Iterable[Card], format: str, file: BinaryIO) -> None:
    """Write whole cards as jsonl or json, or a row a call as csv, xlsx or parquet."""
    if format in JSON_WRITERS:
        JSON_WRITERS[format](cards, file)
    else:
        write_table(CARD_COLUMNS, map(card_row, cards), format, file)


def write_table(columns: dict[str, Kind], rows: Iterable[Row], format: str, file: BinaryIO) -> None:
    """Write rows as they come, as csv, xlsx or parquet."""
    if format not in MEDIA_TYPES:
        raise AuditorsError(f"There is no format {format!r}. Choose one of {', '.join(MEDIA_TYPES)}.")
    import_module(f"auditors.output.exports.to_{format}").write(columns, rows, file)
