"""Sizes far above real use, past which input is refused before it can exhaust memory."""

from auditors.errors import InputError

MB = 2**20

VALUE_BYTES = 256 * MB  # one JSON value or line, a workbook, an archive inside an archive
VALUE_ITEMS = 16_000_000  # keys and values in one JSON value; parsed, each takes up to 70 bytes
JSON_NESTING = 64
TEXT_BYTES = 64 * MB  # a plain-text or caption file
SHEET_CELLS = 30_000_000
WAITING_BYTES = 256 * MB  # of rows whose calls have not ended yet

ARCHIVE_NESTING = 3
_UNPACKED_RATIO = 500

CALL_TURNS = 100_000
TURN_CHARACTERS = 2_000_000
CALL_CHARACTERS = 8_000_000
LABEL_CHARACTERS = 100  # a speaker's label or name is cut here

# Other details past these are left out, and the call is read.
CALL_FIELDS = 30
FIELD_NAME_CHARACTERS = 60
FIELD_CHARACTERS = 100


def unpacked_bytes(packed: int) -> int:
    """How much an archive or Parquet file of this size may unpack to."""
    return max(VALUE_BYTES, packed * _UNPACKED_RATIO)


def too_large(what: str, limit: int, advice: str = "") -> InputError:
    """The refusal of something that takes more than `limit` bytes."""
    return InputError(f"{what} is over the limit of {limit // MB:,} MB" + (f"; {advice}" if advice else ""))


def check_turn_count(count: int) -> None:
    """Refuse a call of too many turns."""
    if count > CALL_TURNS:
        raise InputError(f"the call is over the limit of {CALL_TURNS:,} turns")


def check_call_length(characters: int) -> None:
    """Refuse a call of too much text."""
    if characters > CALL_CHARACTERS:
        raise InputError(f"the call is over the limit of {CALL_CHARACTERS:,} characters")


def check_speech(lengths: list[int]) -> None:
    """Refuse a call whose turns, of these lengths, are too many or too long."""
    check_turn_count(len(lengths))
    if max(lengths, default=0) > TURN_CHARACTERS:
        raise InputError(f"a turn is over the limit of {TURN_CHARACTERS:,} characters")
    check_call_length(sum(lengths))
