"""What every format is reduced to, before sides, times and limits are dealt with in one place."""

from typing import Any

from msgspec import Struct

from auditors.call import Masked, Sides


class Line(Struct, gc=False):
    """A stretch of speech under the file's own speaker label."""

    label: str | None
    text: str
    stamp: Any = None  # an offset or a time, as the file spells it
    interrupted: bool = False
    name: str | None = None  # the speaker's own, where the file gives it beside the label
    at: float | None = None  # seconds from the start of the call, where the file leaves no doubt
    key: str = ""  # in a stream, a later line with this key is a better reading of the same speech


class Draft(Struct, gc=False):
    """A call whose details are still as the file spells them."""

    lines: list[Line]
    call_id: Any = None
    campaign: Any = None
    started_at: Any = None
    created_at: Any = None  # stands in for a missing start
    ended_at: Any = None
    duration: float | None = None  # in seconds
    agent: Any = None
    version: Any = None
    outcome: Any = None
    summary: Any = None
    recording_url: Any = None
    fields: dict[str, Any] = {}  # other details, by header
    finished: bool = True
    stub_id: Any = None
    loose: bool = False  # only some turns of a call; the others are in records nearby
    verbatim: bool = False  # our own format, whose turns pass one for one
    from_platform: bool = False  # its details are the platform's, and a wrapper's times and status do not apply
    source: Any = None  # this, `sides` and `masked` come only from an exported card
    sides: Sides | None = None
    masked: tuple[Masked, ...] = ()
    id_in_name: str = ""  # a pattern for the id, where the platform starts its file names with it
    id_suffix: str = ""  # keeps a later page that comes on its own from replacing the first
    note: str = ""  # what the user should know is missing
    split_off: bool = False  # from earlier rows of a table that have its id
    place: str = ""

    def fill_from(self, other: "Draft") -> None:
        """Take the details that this draft lacks."""
        for name in _DETAILS:
            if getattr(self, name) is None:
                setattr(self, name, getattr(other, name))
        if other.fields:
            self.fields = self.fields | other.fields | self.fields  # this draft's order and values

    def shared_details(self) -> "Draft":
        """The details that may hold for several calls."""
        return Draft([], campaign=self.campaign, agent=self.agent, version=self.version, fields=self.fields)


_DETAILS = (
    *("call_id", "campaign", "started_at", "ended_at", "duration", "agent", "version", "outcome", "summary"),
    *("recording_url", "created_at"),
)


class Problem(Struct):
    """A line, row or item that is no call."""

    cause: str
    place: str = ""


Found = Draft | Problem
