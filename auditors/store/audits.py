"""Calls drawn at random for people to judge, and every call's chance of having been drawn.

The chances are kept call by call, so later calls, renamed campaigns and new rules cannot change what a draw stands for.
A judgement holds the reviewer's own verdicts, and overrides nothing.
"""

import random
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import msgspec
import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, delete, insert, select, true, update

from auditors.card import ApologyVerdict, Card, ConductVerdict
from auditors.errors import StoreError
from auditors.grader import grader_for
from auditors.labels import apology_name
from auditors.store.database import in_batches, read_state, storable
from auditors.store.lookups import Lookups, as_key
from auditors.store.records import after_swaps
from auditors.store.reviews import Overtaken
from auditors.store.rows import read_record
from auditors.store.schema import audit_chances, audits, calls, facts

Answer: TypeAlias = ApologyVerdict | Literal["no_chance_to_reply"]
Chances: TypeAlias = NDArray[np.float32]

_dice = random.Random()


class Verdicts(Struct, frozen=True):
    """What an audit asks of a call."""

    bare_order: bool
    apology: Answer
    conduct: ConductVerdict

    @classmethod
    def of(cls, card: Card) -> "Verdicts":
        """The machine's answers."""
        no_chance = any(episode.no_chance_to_reply for episode in card.apology.counted_episodes[:1])
        answer: Any = apology_name(card.apology.verdict or "NO_GRIEVANCE", no_chance)
        return cls(card.politeness.counts.bald > 0, answer, card.conduct.verdict or "CIVIL")


class Judgement(Struct, frozen=True):
    """A person's verdicts on a call that was drawn at random."""

    verdicts: Verdicts
    machine: Verdicts  # at the time
    reviewer: str | None
    judged_at: datetime
    speakers: str  # a letter for each turn, as the reviewer saw them
    revised: bool = False  # after the machine's verdicts were shown


class Draw(NamedTuple):
    key: int
    judgement: Judgement | None  # None while the call waits, and again if its sides or turns change


class Sample(NamedTuple):
    """All that was drawn, and how."""

    draws: list[Draw]  # the earliest first
    chances: Chances  # by key; 0 for a call that no draw could have picked


class Audits(Lookups):
    """The methods of `Store` for random audits."""

    def draw_for_audit(self, keys: Iterable[int], count: int = 1) -> list[int]:
        """Draw at random from these calls, less any that were drawn before. `analytics.auditable` gives the keys."""
        given = keys if isinstance(keys, np.ndarray) else np.array(list(map(as_key, keys)), np.int64)
        with self.database.writing() as write:
            run, chances = write.connection.execute, _read_chances(write.connection)
            members, free = np.zeros(len(chances), bool), np.ones(len(chances), bool)
            members[given[(given > 0) & (given < len(chances))]] = True
            free[self.database.numbers_from(write.connection, select(audits.c.key))] = False
            drawn = draw_evenly(chances, members, free, count)
            stored = (select(calls.c.key).where(calls.c.key.in_(some)) for some in in_batches(drawn))
            kept = {key for query in stored for key in write.connection.scalars(query)}  # some may be erased by now
            if drawn := [key for key in drawn if key in kept]:
                now = datetime.now(UTC)
                run(insert(audits), [{"key": key, "drawn_at": now} for key in drawn])
            run(delete(audit_chances))
            run(insert(audit_chances).values(chances=zlib.compress(chances.tobytes(), 1)))
            write.keep_generation()
        return drawn

    def judge(self, key: int, verdicts: Verdicts, *, reviewer: str | None = None, revise: bool = False) -> Judgement:
        """Record a person's verdicts on a drawn call. Raises Overtaken if it has some, unless told to `revise` them."""
        if (
            not isinstance(verdicts.bare_order, bool)
            or verdicts.apology not in (*get_args(ApologyVerdict), "no_chance_to_reply")
            or verdicts.conduct not in get_args(ConductVerdict)
        ):
            raise StoreError("An audit's verdicts are True or False, an apology verdict and a conduct verdict.")
        grader_for(self.database.state().read_settings())  # compiled now, so that other writers need not wait for it
        with self.database.writing() as write:
            record = read_record(write.connection, as_key(key))
            if not (found := read_draws(write.connection, audits.c.key == record.key)):
                raise StoreError("That call was not drawn at random, so it cannot enter an audit. Review it instead.")
            if (earlier := found[0].judgement) and not revise:
                raise Overtaken("Someone has judged this call already.")
            judgement = Judgement(
                verdicts,
                Verdicts.of(grader_for(write.state.read_settings()).grade(record.as_call())),
                storable(reviewer) if reviewer else None,
                datetime.now(UTC),
                _speakers(record.body, record.swaps),
            )
            if earlier:
                judgement = structs.replace(judgement, machine=earlier.machine, revised=True)
            text = msgspec.json.encode(judgement).decode()
            write.connection.execute(update(audits).where(audits.c.key == record.key).values(judgement=text))
            write.keep_generation()
        return judgement

    def draw_of(self, key: int) -> Draw | None:
        """None if the call was never drawn."""
        with self.database.reading() as connection:
            return next(iter(read_draws(connection, audits.c.key == as_key(key))), None)

    def audit_sample(self) -> Sample:
        with self.database.reading() as connection:
            return Sample(read_draws(connection, true()), _read_chances(connection))


def draw_evenly(chances: Chances, members: NDArray[np.bool_], free: NDArray[np.bool_], count: int) -> list[int]:
    """Draw `count` free members, and raise the chances of all that could have been drawn.

    Calls that audits have reached least, such as new ones, catch up first: an even sample gives the narrowest interval.
    """
    drawn: list[int] = []
    while (wanted := count - len(drawn)) > 0 and (members & free).any():
        levels, sizes = np.unique(chances[members & free], return_counts=True)
        behind = levels * np.cumsum(sizes) - np.cumsum(levels * sizes)  # the draws that would lift all to each level
        pool = members
        if len(ahead := np.flatnonzero(behind >= 1)):
            pool, wanted = members & (chances < levels[ahead[0]]), min(wanted, int(behind[ahead[0]]))
        keys = np.flatnonzero(pool & free)
        picked = keys[_dice.sample(range(len(keys)), min(wanted, len(keys)))]
        chances[pool] += (1 - chances[pool]) * (len(picked) / len(keys))
        free[picked] = False
        drawn += picked.tolist()
    return drawn


def _read_chances(connection: Connection) -> Chances:
    chances = np.zeros(read_state(connection).next_key, "<f4")
    if packed := connection.scalar(select(audit_chances)):
        known = np.frombuffer(zlib.decompress(packed), "<f4")
        chances[: len(known)] = known
    return chances


class _Sides(Struct):
    speakers: str


def _speakers(body: bytes, swaps: int) -> str:
    return after_swaps(msgspec.json.decode(body, type=_Sides).speakers, swaps)


def read_draws(connection: Connection, condition: ColumnElement[bool]) -> list[Draw]:
    query = select(audits.c.key, audits.c.judgement, calls.c.body, facts.c.swaps).where(condition)
    query = query.where(calls.c.key == audits.c.key, facts.c.key == audits.c.key)
    draws = []
    for key, text, body, swaps in connection.execute(query.order_by(audits.c.drawn_at, audits.c.key)).all():
        judgement = text and msgspec.json.decode(text, type=Judgement)
        draws.append(Draw(key, judgement if judgement and judgement.speakers == _speakers(body, swaps) else None))
    return draws
