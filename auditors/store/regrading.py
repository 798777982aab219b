"""Brings stored grades up to today's rules and settings, or shows what other settings would change."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select, update

from auditors.grader import grader_for
from auditors.running import batch
from auditors.settings import Settings
from auditors.store.database import Database, Progress, in_batches
from auditors.store.packing import pack, unpack
from auditors.store.rows import StoredCall, as_call, read_calls
from auditors.store.schema import facts
from auditors.store.stamps import Stamps, settings_from

CALLS_IN_A_COMMIT = 500

_PREVIEWED = ("machine_politeness", "machine_apology", "requests", "bald", "grievances", "weight")
PREVIEW_COLUMNS = [
    "key",
    *(f"{name.removeprefix('machine_')}_{when}" for name in _PREVIEWED for when in ("before", "after")),
]

# A call that was edited while it was being graded keeps its old stamp, and so is graded again.
_SAVE_GRADE = update(facts).where(facts.c.key == bindparam("graded"), facts.c.generation == bindparam("as_of"))

Grade = dict[str, Any]  # the parameters of `_SAVE_GRADE`


class Work(NamedTuple):
    """Where the grading runs, and who hears how far it is."""

    jobs: int | None = None
    scheduler: str | None = None
    progress: Progress | None = None


def regrade_stale(database: Database, work: Work, only: set[int] | None = None) -> int:
    """Regrade the stale calls, or those of them that are in `only`. Returns how many."""
    regraded = 0
    while True:
        stored_settings = database.state().settings
        settings = settings_from(stored_settings)
        keys = _stale_keys(database, settings, only)
        if len(keys) > CALLS_IN_A_COMMIT:
            database.check()
        graded = saved = 0
        with closing(_graded(database, settings, keys, work)) as batches:
            for grades in batches:
                graded += len(grades)
                with database.writing() as write:
                    save = _SAVE_GRADE.values(generation=write.state.generation)
                    saved += write.connection.execute(save, grades).rowcount
        regraded += saved
        if saved == graded and database.state().settings == stored_settings:
            return regraded


def changes_under(database: Database, settings: Settings, work: Work, only: set[int] | None) -> list[list[Any]]:
    """A row of PREVIEW_COLUMNS for each call whose figures these settings would change."""
    grader_for(settings)  # unusable settings fail even where no call would be graded
    changes = []
    with closing(_graded(database, settings, _stale_keys(database, settings, only), work)) as batches:
        for grades in batches:
            new = {grade["graded"]: grade["numbers"] for grade in grades}
            with database.reading() as connection:
                old = connection.execute(select(facts.c.key, facts.c.numbers).where(facts.c.key.in_(new))).all()
            for key, numbers in sorted(old):
                if numbers != new[key]:
                    both = unpack(numbers), unpack(new[key])
                    changes.append([key, *(figures[name] for name in _PREVIEWED for figures in both)])
    return changes


def stale_groups(connection: Connection, settings: Settings) -> list[tuple[str | None, str, int]]:
    """Each campaign and stamp that these settings would not give, with its number of calls."""
    stamps = Stamps(settings)
    groups = connection.execute(select(facts.c.campaign, facts.c.rules, func.count()).group_by("campaign", "rules"))
    return [(campaign, rules, count) for campaign, rules, count in groups if rules != stamps[campaign]]


def _stale_keys(database: Database, settings: Settings, only: set[int] | None) -> list[int]:
    keys = []
    with database.reading() as connection:
        for campaign, rules, _ in stale_groups(connection, settings):
            query = select(facts.c.key).where(facts.c.campaign == campaign, facts.c.rules == rules)
            keys += database.numbers_from(connection, query)
    return sorted(keys if only is None else only.intersection(keys))


def _graded(
    database: Database, settings: Settings, keys: Sequence[int], work: Work
) -> Generator[list[Grade], None, None]:
    if not keys:
        return
    grader_for(settings)  # forked workers inherit the compiled rules
    batches = batch.run(partial(_grade, settings), _read(database, keys), jobs=work.jobs, scheduler=work.scheduler)
    done = 0
    with closing(batches), database.explaining():
        for grades in batches:
            yield grades
            done += len(grades)
            if work.progress:
                work.progress(done, len(keys))


def _read(database: Database, keys: Sequence[int]) -> Iterator[list[StoredCall]]:
    for some in in_batches(keys, CALLS_IN_A_COMMIT):
        with database.reading() as connection:
            stored = read_calls(connection, some)
        if stored:
            yield stored


def _grade(settings: Settings, calls: list[StoredCall]) -> list[Grade]:
    cards, stamps = grader_for(settings).grade_many(map(as_call, calls)), Stamps(settings)
    grades = []
    for (key, generation, campaign, *_), card in zip(calls, cards, strict=True):
        numbers, findings = pack(card)
        grades.append(
            {"graded": key, "as_of": generation, "rules": stamps[campaign], "numbers": numbers, "findings": findings}
        )
    return grades
