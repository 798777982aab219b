"""Whether each source still brings calls."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from auditors.labels import counted
from auditors.sources.run import now
from auditors.store import Store
from auditors.store.sources import SourceStatus, forget

QUIET_AFTER = timedelta(days=3)  # longer than a weekend

_SILENT_TOO_LONG = timedelta(minutes=10)  # a running sync shows a sign of life more often than this
_LEAST_DELAY = timedelta(hours=1)

State = Literal["working", "syncing", "interrupted", "stopped", "quiet", "failing"]


class Health(NamedTuple):
    status: SourceStatus
    state: State
    text: str  # what follows the source's name in a sentence

    @property
    def needs_attention(self) -> bool:
        return self.state not in ("working", "syncing")


def source_health(store: Store, at: datetime | None = None) -> list[Health]:
    """Every source that has been synced into this store, by name."""
    return [Health(status, *_judge(status, at or now())) for status in store.sources()]


def forget_source(store: Store, name: str) -> None:
    """Take a source off the list. Its calls stay, and another sync starts as a first one."""
    forget(store.database, name)


def _judge(status: SourceStatus, at: datetime) -> tuple[State, str]:
    silent = at - status.active_at
    if status.under_way and silent > _SILENT_TOO_LONG:
        return "interrupted", "was stopped in the middle of a sync"
    if status.failing:
        return "failing", "is failing"
    if status.under_way:
        return "syncing", "is being synced"
    if status.every and silent > max(3 * timedelta(seconds=status.every), _LEAST_DELAY):
        return "stopped", f"has not been synced for {_span(silent)}"
    quiet = at - (status.last_call_at or status.first_at)
    if quiet > max(QUIET_AFTER, 2 * timedelta(seconds=status.every or 0)):
        return "quiet", f"has brought no call for {_span(quiet)}"
    return "working", "is working"


def _span(length: timedelta) -> str:
    return counted(length.days, "day") if length.days > 1 else counted(length // timedelta(hours=1), "hour")
