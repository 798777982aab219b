"""Who downloaded, erased, restored or changed settings. An entry holds counts, and no word or name from any call."""

import getpass
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, insert, select

from auditors.settings import Settings
from auditors.store.database import Write, storable
from auditors.store.schema import activity

Action = Literal["downloaded", "backed up", "erased", "undid an import", "restored", "changed settings"]

_PARTS_OF_SETTINGS = {
    "profile": "weight profiles",
    "profiles": "weight profiles",
    "campaign_profiles": "weight profiles",
    "add": "phrases",
    "silence": "phrases",
    "campaign_phrases": "phrases",
    "mask_callee_name": "masking",
}
_person: ContextVar[str | None] = ContextVar("person", default=None)


class Activity(Struct, frozen=True):
    at: datetime
    person: str
    action: Action
    detail: str


@contextmanager
def acting_as(person: str | None) -> Iterator[None]:
    """Put what this thread does down to a person. Without one it goes to the account that runs the program."""
    token = _person.set(person)
    try:
        yield
    finally:
        _person.reset(token)


def acting_person() -> str:
    if person := _person.get():
        return person
    with suppress(KeyError, OSError):  # a container's user may have no name
        return f"local account {getpass.getuser()}"
    return "local account"


def record(write: Write, action: Action, detail: str) -> None:
    entry = secrets.randbits(63), datetime.now(UTC), storable(acting_person()), action, detail
    write.connection.execute(insert(activity).values(entry))


def record_settings(write: Write, new: Settings) -> None:
    old = write.state.read_settings()
    changed = [name for name in Settings.__struct_fields__ if getattr(old, name) != getattr(new, name)]
    if parts := dict.fromkeys(_PARTS_OF_SETTINGS.get(name, name.replace("_", " ")) for name in changed):
        record(write, "changed settings", ", ".join(parts))


def read(connection: Connection, most: int | None) -> list[Activity]:
    rows = connection.execute(select(activity).order_by(activity.c.at.desc()).limit(most))
    return [Activity(row.at, row.person, row.action, row.detail) for row in rows]


def unite(source: Connection, write: Write) -> None:
    """Add the entries of another store's log that this one lacks."""
    known = set(write.connection.scalars(select(activity.c.entry)))
    if missing := [tuple(row) for row in source.execute(select(activity)) if row.entry not in known]:
        write.database.insert_rows(write.connection, activity, missing)
