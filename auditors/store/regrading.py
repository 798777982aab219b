"""Brings stored calls up to today's rules and settings, or shows what other settings would change."""

import logging
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from sqlalchemy import Connection, delete, exists, select

from auditors.grader import grader_for, version
from auditors.grader.version import rules_version
from auditors.labels import SIGNALS
from auditors.running.batch import Work
from auditors.settings import Settings
from auditors.store import coaching_notes, history, roster
from auditors.store.database import Database, Write, in_batches
from auditors.store.erasing import NotWiped, clear_caches, wipe_remains
from auditors.store.packing import unpack
from auditors.store.records import Record, regraded
from auditors.store.rows import read_layouts, read_records, replace_records
from auditors.store.schema import facts, layouts

CALLS_IN_A_COMMIT = 500

_PREVIEWED = (
    "machine_politeness",
    "machine_apology",
    "requests",
    "bald",
    "grievances",
    "weight",
    "machine_conduct",
    "failed_checks",
    *(f"machine_{kind}" for kind in SIGNALS),
)
PREVIEW_COLUMNS = [
    "key",
    *(f"{name.removeprefix('machine_')}_{when}" for name in _PREVIEWED for when in ("before", "after")),
]


def regrade_stale(database: Database, work: Work, only: set[int] | None = None) -> int:
    """Regrade the stale calls, or those of them that are in `only`, and wipe what is now masked. Returns how many."""
    _mask_settings(database)
    total = 0
    while True:
        state = database.state()
        settings = state.read_settings()
        if keys := stale_keys(database, settings, only):
            state.refuse_newer_rules()
        if len(keys) > CALLS_IN_A_COMMIT:
            database.check()
        if only is None:  # the roster may have a row for every call, so those are read only if the rules have changed
            roster.mask_roster_again(database, calls_too=bool(keys) or state.rules_version < version.RULES_VERSION)
        graded = saved = 0
        with closing(_graded(database, settings, keys, work)) as batches:
            for records in batches:
                graded += len(records)
                with database.writing() as write:
                    saved += _save(write, records)
        total += saved
        if saved == graded and database.state().settings == state.settings:
            break
    if only is None:
        history.mask_again(database)
        coaching_notes.mask_notes_again(database)
    if total:
        clear_caches(database)
        with database.writing() as write:  # each layout costs a pass when the facts are loaded
            write.connection.execute(delete(layouts).where(~exists().where(facts.c.layout == layouts.c.layout)))
    try:
        wipe_remains(database)
    except NotWiped as error:
        if total:
            raise
        logging.getLogger(__name__).warning("%s", error)  # an earlier removal's trouble must not stop this work
    return total


def _mask_settings(database: Database) -> None:
    """Settings mask their campaigns as they are read, so those that earlier rules saved are written again."""
    state = database.state()
    if state.settings and state.settings != state.read_settings().to_toml():
        with database.writing() as write:
            write.state.refuse_newer_rules()
            write.set_state(settings=write.state.read_settings().to_toml())
            write.note_removal()


def _save(write: Write, records: list[Record]) -> int:
    """A call that was edited while it was being graded is not saved. It stays stale, and is graded again."""
    changes = [(old, new) for old, new in _with_stored(write.connection, records) if old.generation == new.generation]
    replace_records(write, changes)
    return len(changes)


def _with_stored(connection: Connection, records: list[Record]) -> list[tuple[Record, Record]]:
    by_key = {record.key: record for record in records}
    return [(stored, by_key[stored.key]) for stored in read_records(connection, list(by_key))]


def changes_under(database: Database, settings: Settings, work: Work, only: set[int] | None) -> list[list[Any]]:
    """A row of PREVIEW_COLUMNS for each call whose figures these settings would change."""
    grader_for(settings)  # unusable settings fail even where no call would be graded
    changes = []
    with closing(_graded(database, settings, stale_keys(database, settings, only), work)) as batches:
        for records in batches:
            with database.reading() as connection:
                known = read_layouts(connection)
                for old, new in _with_stored(connection, records):
                    before = old.numbers
                    if old.layout != new.layout:
                        before = known[old.layout].read(old.numbers, old.findings)[0].tobytes()
                    if (before, old.check_results) != (new.numbers, new.check_results):
                        both = unpack(before), unpack(new.numbers)
                        changes.append([old.key, *(figures[name] for name in _PREVIEWED for figures in both)])
    return changes


def stale_keys(database: Database, settings: Settings, only: set[int] | None = None) -> list[int]:
    """The calls to which these settings would give another version of the rules."""
    keys = []
    with database.reading() as connection:
        for campaign, rules in connection.execute(select(facts.c.campaign, facts.c.rules).distinct()).all():
            if rules != rules_version(settings, campaign):
                query = select(facts.c.key).where(facts.c.campaign == campaign, facts.c.rules == rules)
                keys += database.numbers_from(connection, query)
    return sorted(keys if only is None else only.intersection(keys))


def _graded(
    database: Database, settings: Settings, keys: Sequence[int], work: Work
) -> Generator[list[Record], None, None]:
    if not keys:
        return
    grader_for(settings)  # forked workers inherit the compiled rules
    with database.explaining():
        yield from work.run(partial(regraded, settings), _read(database, keys), len(keys))


def _read(database: Database, keys: Sequence[int]) -> Iterator[list[Record]]:
    for some in in_batches(keys, CALLS_IN_A_COMMIT):
        with database.reading() as connection:
            stored = read_records(connection, some)
        if stored:
            yield stored
