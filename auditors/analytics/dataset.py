"""A store's calls at one moment, and the ones that pass a filter."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from auditors.analytics.conditions import holds
from auditors.analytics.days import Days, local_days, quarter_hours
from auditors.analytics.evidence import Findings, counted_findings, reviewed_rules
from auditors.analytics.fact_arrays import FactArrays, Integers, Mask
from auditors.analytics.filters import DIMENSIONS, Filters
from auditors.card import Card
from auditors.rules.profiles import Profile
from auditors.settings import Settings


class FactSource(Protocol):
    """What analytics asks of a store."""

    def facts(self) -> pd.DataFrame: ...
    def findings(self) -> pd.DataFrame: ...
    def settings(self) -> Settings: ...
    def search(self, words: str, /) -> Any: ...
    def cards_by_key(self, keys: Iterable[int], /) -> dict[int, Card]: ...


class Dataset:
    """A snapshot of a store. It remembers what it works out, so keep it until the store's generation changes."""

    def __init__(self, store: FactSource) -> None:
        self.store = store
        self.settings = store.settings()
        self.columns = columns = FactArrays(store.facts())

        @lru_cache(maxsize=8)
        def saying(words: str) -> Mask:
            return columns.with_keys(np.asarray(store.search(words), np.int64))

        self._saying = saying

    def __len__(self) -> int:
        return len(self.columns)

    def select(self, filters: Filters | None = None) -> "Selection":
        """The calls that pass the filters."""
        filters = filters or Filters()
        mask = np.ones(len(self), bool)
        for passed in self._tests(filters):
            mask &= passed
        return Selection(self, filters, mask)

    @cached_property
    def findings(self) -> Findings:
        """The bare orders and weak apologies that no reviewer has overruled."""
        return counted_findings(self.columns, self.store.findings())

    @cached_property
    def reviewed_rules(self) -> dict[str, Integers]:
        """For each rule, the rows of the reviewed calls on which it fired."""
        return reviewed_rules(self.columns, self.store.cards_by_key)

    def _tests(self, filters: Filters) -> Iterable[Mask]:
        calls = self.columns
        for dimension, field in DIMENSIONS.items():
            if names := getattr(filters, field):
                yield calls.among(dimension, *names)
        if filters.start or filters.end:
            days = local_days(calls, filters.timezone)
            inside = (days >= np.datetime64(filters.start or date.min)) & (
                days <= np.datetime64(filters.end or date.max)
            )
            yield inside.take(quarter_hours(calls)[0])
        for name in filters.having:
            yield holds(calls, name)
        if filters.words:
            yield self._saying(filters.words)
        if filters.weight_from is not None:
            yield calls["weight"] >= np.float32(filters.weight_from)
        if filters.weight_below is not None:
            yield calls["weight"] < np.float32(filters.weight_below)
        if filters.finding is not None:
            yield calls.with_keys(calls["key"][self.findings.rows_of(filters.finding)])
        if filters.reviewed_rule:
            yield calls.with_keys(calls["key"][self.reviewed_rules.get(filters.reviewed_rule, np.array([], int))])


class Selection:
    """The calls that pass some filters. Every figure is a function of one."""

    def __init__(self, data: Dataset, filters: Filters, mask: Mask) -> None:
        self.data = data
        self.filters = filters
        self.mask = mask
        self._size = int(np.count_nonzero(mask))

    def __len__(self) -> int:
        return self._size

    def count(self, *conditions: str) -> int:
        """How many of these calls meet all the conditions."""
        mask = self.mask
        for name in conditions:
            mask = mask & holds(self.data.columns, name)
        return int(np.count_nonzero(mask))

    def take(self, values: NDArray[Any]) -> NDArray[Any]:
        """Of one value for each call of the dataset, those of these calls."""
        return values if len(self) == len(self.mask) else values.take(self._rows)

    def names(self, dimension: str) -> list[str]:
        """The campaigns, agents, versions or outcomes of these calls, sorted, with "" last if some have none."""
        return list(self.sizes(dimension))

    def sizes(self, dimension: str) -> dict[str, int]:
        """How many of these calls bear each of `names(dimension)`, in that order."""
        names = self.data.columns.names(dimension)
        counts = np.bincount(self.take(self.data.columns.codes(dimension)))
        found = {names[code]: int(counts[code]) for code in np.flatnonzero(counts)}
        return {name: found[name] for name in sorted(found, key=lambda name: (not name, name.casefold()))}

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        """The weight profiles of these calls' campaigns, by name."""
        settings = self.data.settings
        campaigns = self.names("campaign") if settings.campaign_profiles else [""]
        return {settings.profile_name_for(name): settings.profile_for(name) for name in campaigns}

    @cached_property
    def days(self) -> Days:
        """The local dates on which these calls began, in order."""
        days = local_days(self.data.columns, self.filters.timezone)
        used = np.zeros(len(days), bool)
        used[self.take(quarter_hours(self.data.columns)[0])] = True
        return np.unique(days[used & ~np.isnat(days)])

    @property
    def span(self) -> tuple[date, date] | None:
        """The first and last of those dates, if any call has one."""
        return (self.days[0].item(), self.days[-1].item()) if len(self.days) else None

    @cached_property
    def _rows(self) -> Integers:
        return np.flatnonzero(self.mask)
