"""A call as a reader hands it over: not yet joined, masked or graded."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from msgspec import Struct, structs

Speaker = Literal["agent", "callee", "unknown"]

# How the agent was told from the callee. "doubted" roles are the file's own, but the speech suggests a swap.
Sides = Literal["stated", "guessed", "doubted", "chosen"]
UNSURE_SIDES: tuple[Sides, ...] = ("guessed", "doubted")

# What a later event of the same call may add.
DETAILS = ("campaign", "started_at", "agent", "version", "duration_seconds", "outcome", "post_summary", "recording_url")

MaskedKind = Literal[
    "phone", "card", "bank", "government", "number", "security_code", "expiry", "pin", "one_time_code", "password",
    "security_answer", "birth_date", "email", "address", "postcode", "name", "earlier",
]  # fmt: skip

_OTHER_SIDE: dict[Speaker, Speaker] = {"agent": "callee", "callee": "agent", "unknown": "unknown"}


class Turn(Struct, frozen=True, gc=False):
    speaker: Speaker
    text: str
    name: str | None = None  # the speaker's own, where the file gives more than a role
    at_seconds: float | None = None  # from the start of the call


class Masked(Struct, frozen=True, gc=False):
    """What kind of value stood at `turns[turn_index].text[start:end]`."""

    kind: MaskedKind
    turn_index: int
    start: int
    end: int


class Stamp(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A call's time as its file gives it, so that it is known again under other reading options."""

    kind: Literal["start", "creation", "either", "unread"]  # a card's time may be either
    clock: int = 0  # milliseconds from 1970, on the clock of `zone`
    precision: int = 1000  # in milliseconds
    zone: str | None = None  # the one assumed for it. A stamp that names its own has none, and a clock in UTC.
    exchanged: int | None = None  # the clock with day and month the other way round, where the spelling allows both
    day_first: bool | None = None  # how such a spelling was read, if that was settled
    spelling: bytes = b""  # of one that could not be read, and has nothing else to be known by


class Call(Struct, frozen=True, gc=False):
    turns: tuple[Turn, ...]
    call_id: str = ""  # the source's own id, else the file's name and the call's position in it
    source: str = ""  # the file's name, without the folders of the machine that read it
    campaign: str | None = None
    started_at: datetime | None = None  # in UTC
    agent: str | None = None
    version: str | None = None
    duration_seconds: float | None = None
    outcome: str | None = None
    post_summary: str | None = None
    fields: Mapping[str, str] = {}  # other short details, by header
    recording_url: str | None = None
    sides: Sides = "stated"
    finished: bool = True  # false for a platform's stub or mid-call event, which gives way to the finished call
    stub_id: str | None = None  # the id under which the platform listed this call before it had its own
    from_card: bool = False  # its words were joined and masked before, perhaps under other rules
    masked: tuple[Masked, ...] = ()  # if it was masked before: a "#" does not tell what it hides
    stamps: tuple[Stamp, ...] = ()  # what `started_at` was read from: its start, its creation or both
    file_number: int = 0  # which file of one reading holds it, as names need not differ
    split_off: bool = False  # a table's earlier rows have its id too, in another campaign or hours before

    @property
    def has_own_id(self) -> bool:
        """Whether `call_id` is more than the call's place in its file."""
        return bool(self.call_id) and not f"{self.call_id}#".startswith(f"{self.source}#")

    def swapped(self) -> "Call":
        """The same call with agent and callee exchanged, at the user's word."""
        turns = tuple(structs.replace(turn, speaker=_OTHER_SIDE[turn.speaker]) for turn in self.turns)
        return structs.replace(self, turns=turns, sides="chosen")
