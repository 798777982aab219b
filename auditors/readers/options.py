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
    campaign: str | None = None
    swap_sides: bool = False
    agent_label: str | None = None  # the speaker label that is the agent's
    columns: Columns = Columns()
    day_first: bool | None = None  # None: a date such as 01/02/2026 is settled by the rest of its column, or reported
    time_zone: str = "UTC"  # of times that name none

    def __post_init__(self) -> None:
        self.zone()

    def zone(self) -> tzinfo:
        """The zone that `time_zone` names."""
        if self.time_zone == "UTC":
            return UTC
        try:
            return ZoneInfo(self.time_zone)
        except (KeyError, ValueError, OSError):
            raise InputError(f"{self.time_zone!r} is not a time zone; name one such as Europe/London") from None


DEFAULT_OPTIONS = ReadOptions()


class Skipped(Struct, frozen=True):
    """Input that could not be used. It quotes no speech."""

    source: str
    place: str  # such as "line 7", or "" for the whole file
    cause: str
    call_kept: bool = False  # the call was read, but without its start time or its later pages

    def __str__(self) -> str:
        return f"{self.source}, {self.place}: {self.cause}" if self.place else f"{self.source}: {self.cause}"
