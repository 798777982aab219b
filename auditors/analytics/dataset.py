"""A store's calls at one moment, and the ones that pass a filter."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from auditors.analytics.conditions import holds
from auditors.analytics.days import Days, local_days, quarter_hours
from auditors.analytics.evidence import counted_findings, reviewed_rules
from auditors.analytics.fact_arrays import FactArrays
from auditors.analytics.facts import Integers, Mask
from auditors.analytics.filters import DIMENSIONS, Filters
from auditors.rules.profiles import Profile
from auditors.store import Store


class Dataset:
    """A snapshot of a store. It remembers what it works out, so keep it until the store's generation changes."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.settings = store.settings()
        self.facts = facts = FactArrays(store.facts())

        @lru_cache(maxsize=8)
        def saying(words: str) -> Mask:
            return facts.with_keys(np.asarray(store.search(words), np.int64))

        self._saying = saying

    def __len__(self) -> int:
        return len(self.facts)

    def select(self, filters: Filters | None = None) -> "Selection":
        """The calls that pass the filters."""
        filters = filters or Filters()
        mask = np.ones(len(self), bool)
        for passed in self._tests(filters):
            mask &= passed
        return Selection(self, filters, mask)

    @cached_property
    def findings(self) -> pd.DataFrame:
        """The bare orders and weak apologies that no reviewer has overruled."""
        return counted_findings(self.facts, self.store.findings())

    @cached_property
    def reviewed_rules(self) -> dict[str, Integers]:
        """For each rule, the rows of the reviewed calls on which it fired."""
        return reviewed_rules(self.facts, self.store.cards_by_key)

    def _tests(self, filters: Filters) -> Iterable[Mask]:
        facts = self.facts
        for dimension, field in DIMENSIONS.items():
            if names := getattr(filters, field):
                yield facts.among(dimension, *names)
        if filters.start or filters.end:
            days = local_days(facts, filters.timezone)
            first, last = np.datetime64(filters.start or date.min), np.datetime64(filters.end or date.max)
            inside = (days >= first) & (days <= last)
            yield inside.take(quarter_hours(facts)[0])
        for name in filters.having:
            yield holds(facts, name)
        if filters.words:
            yield self._saying(filters.words)
        if filters.weight_from is not None:
            yield facts["weight"] >= np.float32(filters.weight_from)
        if filters.weight_below is not None:
            yield facts["weight"] < np.float32(filters.weight_below)
        if filters.finding is not None:
            yield facts.with_keys(facts["key"][self.findings["row"][self.findings["group"] == filters.finding]])
        if filters.reviewed_rule:
            yield facts.with_keys(facts["key"][self.reviewed_rules.get(filters.reviewed_rule, np.array([], int))])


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
            mask = mask & holds(self.data.facts, name)
        return int(np.count_nonzero(mask))

    def where(self, mask: Mask) -> "Selection":
        """Those of these calls that the mask picks. Only for counting: `filters` would list the others too."""
        return Selection(self.data, self.filters, self.mask & mask)

    def take(self, values: NDArray[Any]) -> NDArray[Any]:
        """Of one value for each call of the dataset, those of these calls."""
        return values if len(self) == len(self.mask) else values.take(self._rows)

    def names(self, dimension: str) -> list[str]:
        """The campaigns, agents, versions or outcomes of these calls, sorted, with "" last if some have none."""
        return list(self.sizes(dimension))

    def sizes(self, dimension: str) -> dict[str, int]:
        """How many of these calls bear each of `names(dimension)`, in that order."""
        names = self.data.facts.names(dimension)
        counts = np.bincount(self.take(self.data.facts.codes(dimension)))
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
        days = local_days(self.data.facts, self.filters.timezone)
        used = np.zeros(len(days), bool)
        used[self.take(quarter_hours(self.data.facts)[0])] = True
        return np.unique(days[used & ~np.isnat(days)])

    @property
    def span(self) -> tuple[date, date] | None:
        """The first and last of those dates, if any call has one."""
        return (self.days[0].item(), self.days[-1].item()) if len(self.days) else None

    @cached_property
    def _rows(self) -> Integers:
        return np.flatnonzero(self.mask)
