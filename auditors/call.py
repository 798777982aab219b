"""A call as a reader hands it over: not yet joined, masked or graded."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from msgspec import Struct, structs

Speaker = Literal["agent", "callee", "unknown"]

# How the agent was told from the callee. "doubted" roles are the file's own, but the speech suggests a swap.
Sides = Literal["stated", "guessed", "doubted", "chosen"]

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

    def swapped(self) -> "Call":
        """The same call with agent and callee exchanged, at the user's word."""
        turns = tuple(structs.replace(turn, speaker=_OTHER_SIDE[turn.speaker]) for turn in self.turns)
        return structs.replace(self, turns=turns, sides="chosen")
