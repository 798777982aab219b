"""What the user hands to the readers, and how they tell of input that they could not use."""

import os
from collections.abc import Iterable
from datetime import UTC, tzinfo
from io import IOBase
from zoneinfo import ZoneInfo

from msgspec import Struct

from auditors.errors import InputError


class Upload(Struct, frozen=True):
    """A file held in memory, or pasted text. The name may hold folders, as in "spring/call.json"."""

    name: str
    data: bytes


Input = str | os.PathLike[str] | Upload
Inputs = Input | Iterable[Input | Iterable[Input]]


def flattened(inputs: Inputs) -> list[Input]:
    """One list, from a path, an upload, or lists of them."""
    if isinstance(inputs, IOBase | bytes):  # or each line would be taken for a path, and quoted as missing
        raise InputError("Pass a file's path, or its content as Upload(name, data).")
    if isinstance(inputs, Iterable) and not isinstance(inputs, str):
        return [one for given in inputs for one in flattened(given)]
    return [inputs]


class Columns(Struct, frozen=True):
    """Which column of a table holds what, by header. None leaves it to the reader, and "" means no column."""

    text: str | None = None
    speaker: str | None = None  # with one, a row is a turn; without, a whole call
    call_id: str | None = None
    started_at: str | None = None
    campaign: str | None = None
    agent: str | None = None
    version: str | None = None
    outcome: str | None = None
    duration: str | None = None


class ReadOptions(Struct, frozen=True):
    """What the user states about the input. An import corrects the stored calls by whatever is stated here."""

    campaign: str | None = None
    swap_sides: bool = False
    agent_label: str | None = None  # the speaker label that is the agent's
    columns: Columns = Columns()
    day_first: bool | None = None  # None: a date such as 01/02/2026 is settled by the rest of its column, or reported
    time_zone: str | None = None  # of times that name none
    default_time_zone: str = "UTC"  # assumed where none is stated, so it corrects no stored call
    keep_rows_together: bool = False  # a table's rows with one id are one call, across campaigns and days

    def __post_init__(self) -> None:
        self.zone()

    @property
    def zone_name(self) -> str:
        return self.default_time_zone if self.time_zone is None else self.time_zone

    def zone(self) -> tzinfo:
        """The zone of times that name none."""
        return zone_named(self.zone_name)


def zone_named(name: str) -> tzinfo:
    if name == "UTC":
        return UTC
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InputError(f"{name!r} is not a time zone; name one such as Europe/London") from None


DEFAULT_OPTIONS = ReadOptions()


class Skipped(Struct, frozen=True):
    """Input that could not be used. It quotes no speech."""

    source: str
    place: str  # such as "line 7", or "" for the whole file
    cause: str
    call_kept: bool = False  # the call was read, but without its start time or its later pages
    count: int = 1  # of calls that were kept: how many nearby in the file it holds for

    @property
    def kind(self) -> str:
        """The cause, without what is particular to one of the calls that were kept."""
        return self.cause.partition(",")[0] if self.call_kept else self.cause

    def __str__(self) -> str:
        place = f"{self.place} and {self.count - 1:,} more".strip() if self.count > 1 else self.place
        return f"{self.source}, {place}: {self.cause}" if place else f"{self.source}: {self.cause}"
