"""Finds stored calls by their id, words, campaign or import."""

import threading
from collections.abc import Iterable
from datetime import datetime
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sqlalchemy import Select, func, select

from auditors.errors import StoreError
from auditors.readers.identity import digest_of_id
from auditors.store.database import Database, in_batches, read_state, storable
from auditors.store.history import Import, find_import, list_imports
from auditors.store.packing import in_utc
from auditors.store.phones import digest_of_phone, spellings_of
from auditors.store.receipts import Receipt
from auditors.store.records import slow_digest_of
from auditors.store.schema import calls, facts, identities
from auditors.store.sources import SourceStatus, read_statuses
from auditors.text.bare_words import phrases_of
from auditors.text.masking import mask_name

if TYPE_CHECKING:
    import pandas as pd

    from auditors.store.frames import Frames, Tables

Keys: TypeAlias = NDArray[np.int64]  # sorted

_SHORTEST_ID_PART = 3


class Lookups:
    """The methods of `Store` that find calls."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._frames: Frames | None = None
        self._frames_lock = threading.Lock()

    def facts(self) -> "pd.DataFrame":
        """One row for each call, in the order of their keys, with reviewers' overrides and the roster applied."""
        return self._current_frames().facts

    def findings(self) -> "pd.DataFrame":
        """One row for each sentence worth coaching: its call's `key`, its `kind` and its `group`."""
        return self._current_frames().findings

    def shares(self) -> "pd.DataFrame":
        """Where several agents spoke, a row for each and for each few together. `members` has a bit for each of them.

        The columns are those of `facts` that can differ from the call's.
        """
        return self._current_frames().shares

    def share_findings(self) -> "pd.DataFrame":
        """Like `findings`, for each of the `shares`."""
        return self._current_frames().share_findings

    def _current_frames(self) -> "Tables":
        from auditors.store.frames import Frames  # loads pandas, which importing can do without

        with self._frames_lock:
            frames = self._frames = self._frames or Frames(self.database)
        return frames.current()

    def select(self, campaign: str | None = None, before: datetime | None = None, words: str | None = None) -> Keys:
        """The calls that meet every condition given. A call without a date is never before one."""
        keys = self._keys_from(campaign_query(campaign))
        if before is not None:
            facts = self.facts()
            keys = keys[np.isin(keys, facts["key"][facts["started_at"] < in_utc(before)])]
        return keys if words is None else keys[np.isin(keys, self.search(words))]

    def search(self, words: str) -> Keys:
        """The calls whose turns or summary hold every word, and every phrase that is in double quotes."""
        phrases = phrases_of(words)
        return _sorted(self.database.search(phrases) if phrases else [])

    def find(self, text: str) -> Keys:
        """What the search box lists: the calls that say these words, and those whose id is or holds the text.

        A word such as "billing" may be in every id, so ids are looked into only if it has a digit or no call says it.
        """
        said = self.search(text)
        may_be_id = len(text) >= _SHORTEST_ID_PART and (any(map(str.isdigit, text)) or not len(said))
        exactly = select(calls.c.key).where(calls.c.call_id == storable(text))
        named = self.keys_by_id_part(text) if may_be_id else self._keys_from(exactly)
        return np.union1d(said, named) if len(named) else said

    def keys_by_id_part(self, text: str) -> Keys:
        """The calls whose id, as it is shown, holds this text in any letter case."""
        ids = calls.c.call_id.collate(self.database.plain_collation)
        return self._keys_from(select(calls.c.key).where(ids.icontains(storable(text), autoescape=True)))

    def keys_of(self, call_ids: Iterable[str]) -> Keys:
        """The calls with these ids. An id that masking hides matches both as it was read and as it is shown."""
        keys: list[int] = []
        with self.database.reading() as connection:
            state = read_state(connection)
            for call_id in [call_ids] if isinstance(call_ids, str) else call_ids:
                keys += connection.scalars(select(calls.c.key).where(calls.c.call_id == storable(call_id)))
                if state.key_fingerprint and mask_name(call_id) != call_id:
                    # Without the key this raises, since an empty result would suggest that there is nothing to erase.
                    plain = filter(None, (digest_of_id(call_id), slow_digest_of(call_id, state)))
                    digests = list(map(state.key().keyed, plain))
                    keys += connection.scalars(select(identities.c.key).where(identities.c.id_digest.in_(digests)))
        return _sorted(keys)

    def keys_of_phone(self, number: str) -> Keys:
        """The calls whose id, file name, details or speech held this phone number, however it was written."""
        if not (digest := digest_of_phone(number)):
            raise StoreError("A phone number has at least seven digits. Type all of it, with its area code.")
        with self.database.reading() as connection:
            state = read_state(connection)
            if not state.key_fingerprint:
                return _sorted([])
            wanted = state.key().keyed(digest)
            known = select(identities.c.key, identities.c.phones).where(identities.c.phones.is_not(None))
            keys = [key for key, phones in connection.execute(known) if wanted in phones]
        return _sorted([*keys, *self.keys_of(spellings_of(number)).tolist()])  # format 1 kept only an id's digest

    def keys_of_import(self, import_id: int) -> Keys:
        return self._keys_from(select(calls.c.key).where(calls.c.import_id == as_key(import_id)))

    def call_ids(self, keys: Iterable[int]) -> dict[int, str]:
        ids: dict[int, str] = {}
        with self.database.reading() as connection:
            for some in in_batches(map(as_key, keys)):
                ids.update(connection.execute(select(calls.c.key, calls.c.call_id).where(calls.c.key.in_(some))).all())
        return ids

    def campaigns(self) -> dict[str, int]:
        """The number of calls in each campaign."""
        query = select(facts.c.campaign, func.count()).where(facts.c.campaign.is_not(None)).group_by(facts.c.campaign)
        with self.database.reading() as connection:
            return dict(sorted((name, count) for name, count in connection.execute(query)))

    def imports(self, most: int | None = None) -> list[Import]:
        """Past imports with their receipts, newest first. Of an automatic source's, only the latest is listed."""
        with self.database.reading() as connection:
            return list_imports(connection, most)

    def past_import(self, import_id: int) -> Import | None:
        with self.database.reading() as connection:
            return find_import(connection, as_key(import_id))

    def receipt(self, import_id: int) -> Receipt | None:
        return made.receipt if (made := self.past_import(import_id)) else None

    def sources(self) -> list[SourceStatus]:
        """Every source that has been synced into this store, by name."""
        return read_statuses(self.database)

    def _keys_from(self, query: Select[Any]) -> Keys:
        with self.database.reading() as connection:
            return _sorted(self.database.numbers_from(connection, query))


def campaign_query(campaign: str | None) -> Select[Any]:
    """A query for a campaign's keys. With no campaign, for every key."""
    query = select(facts.c.key)
    if campaign is None:
        return query
    return query.where(facts.c.campaign.in_(stored_names(campaign)))


def stored_names(campaign: str) -> list[str]:
    """A campaign can be named as it was read, or as it is shown once masked."""
    return sorted({storable(campaign), storable(mask_name(campaign))})


def as_key(number: int) -> int:
    """A plain int, as the drivers need. One that no database could hold becomes 0, which no call has."""
    if isinstance(number, bool) or not isinstance(number, int | Integral):  # True would be the first call's key
        raise StoreError("A key is a stored call's number. `keys_of` finds the keys for call ids.")
    return int(number) if 0 < number < 2**63 else 0


def _sorted(found: ArrayLike) -> Keys:
    keys = np.sort(np.array(found, np.int64))
    return keys[np.diff(keys, prepend=0) > 0]
