"""Notes that someone was coached, or that a prompt changed, on a day."""

from collections.abc import Collection
from datetime import date

from msgspec import Struct, structs
from sqlalchemy import ColumnElement, delete, insert, select, update

from auditors.errors import StoreError
from auditors.store.database import Database, Write, storable
from auditors.store.lookups import Lookups
from auditors.store.schema import coaching_notes
from auditors.text.masking import mask, mask_agent, mask_name

LONGEST_NOTE = 300


class CoachingNote(Struct, frozen=True, kw_only=True):
    """What was done about one measure, for one agent, campaign or team, or for "all" calls."""

    day: date
    text: str
    measure: str
    dimension: str = "all"
    name: str = ""
    timezone: str = "UTC"  # in which its days begin, so that every reader gets the same result
    author: str | None = None
    number: int = 0  # given by the store


class Notebook(Lookups):
    """The methods of `Store` that keep coaching notes."""

    def coaching_notes(self) -> list[CoachingNote]:
        """Newest first."""
        return _read_notes(self.database)

    def add_coaching_note(self, note: CoachingNote) -> CoachingNote:
        """Keep a note, masked. The same note again is kept once. `note_coaching` also checks what it names."""
        if not 0 < len(note.text.strip()) <= LONGEST_NOTE:
            raise StoreError(f"Say what was done, in at most {LONGEST_NOTE} characters.")
        note = structs.replace(
            _masked(structs.replace(note, text=note.text.strip())), author=note.author and storable(note.author)
        )
        same = [
            coaching_notes.c[part] == getattr(note, part) for part in ("day", "text", "measure", "dimension", "name")
        ]
        with self.database.writing() as write:
            if (oldest := write.state.oldest_kept()) and note.day < oldest.date():
                raise StoreError("That day is past the retention period, so the note would not be kept.")
            if known := write.connection.execute(select(coaching_notes).where(*same)).first():
                write.abandon()
                return CoachingNote(**known._asdict())
            note = structs.replace(note, number=write.state.generation)
            write.connection.execute(insert(coaching_notes).values(structs.asdict(note)))
        return note

    def remove_coaching_note(self, number: int) -> bool:
        """False if there is no such note."""
        with self.database.writing() as write:
            removed = write.connection.execute(delete(coaching_notes).where(coaching_notes.c.number == number)).rowcount
            if not removed:
                write.abandon()
        return bool(removed)


def move_notes(write: Write, campaigns: Collection[str], into: str | None) -> None:
    """Let the notes on these campaigns follow them `into` another, or go with them if that is None."""
    theirs = (coaching_notes.c.dimension == "campaign") & coaching_notes.c.name.in_(list(map(storable, campaigns)))
    if into is None:
        _erase(write, theirs)
    else:
        write.connection.execute(update(coaching_notes).where(theirs).values(name=into))


def expire_notes(write: Write) -> None:
    """A note speaks of a person, so it is kept no longer than the calls of its day."""
    if oldest := write.state.oldest_kept():
        _erase(write, coaching_notes.c.day < oldest.date())


def mask_notes_again(database: Database) -> None:
    """Hide what today's rules hide and earlier rules let through."""
    for note in _read_notes(database):
        if (new := _masked(note)) != note:
            with database.writing() as write:
                this = update(coaching_notes).filter_by(number=note.number)
                write.connection.execute(this.values(text=new.text, name=new.name))
                write.note_removal()


def _read_notes(database: Database) -> list[CoachingNote]:
    newest_first = select(coaching_notes).order_by(coaching_notes.c.day.desc(), coaching_notes.c.number.desc())
    with database.reading() as connection:
        return [CoachingNote(**row._asdict()) for row in connection.execute(newest_first)]


def _masked(note: CoachingNote) -> CoachingNote:
    name = mask_agent(note.name) if note.dimension == "agent" else mask_name(note.name)
    return structs.replace(note, text=storable(mask(note.text)), name=storable(name))


def _erase(write: Write, which: ColumnElement[bool]) -> None:
    if write.connection.execute(delete(coaching_notes).where(which)).rowcount:
        write.note_removal()
