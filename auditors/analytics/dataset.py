"""A store's calls at one moment, and the ones that pass a filter."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property, lru_cache, reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from auditors.analytics.conditions import holds
from auditors.analytics.days import Days, local_days, quarter_hours
from auditors.analytics.dimensions import DIMENSIONS, number_in, sorted_names
from auditors.analytics.evidence import counted_findings, reviewed_rules
from auditors.analytics.fact_arrays import FactArrays
from auditors.analytics.facts import Floats, Integers, Mask
from auditors.analytics.filters import Filters
from auditors.analytics.share_index import ShareIndex
from auditors.card import Card
from auditors.errors import AuditorsError
from auditors.grader.shares import share_of
from auditors.rules.profiles import Profile
from auditors.store import Store
from auditors.store.coaching_notes import CoachingNote
from auditors.text.field_names import FIELD, field_key
from auditors.text.printable import one_line

FEW_VALUES = 100
_ALWAYS_FEW = 12  # past this many, a field's values must also recur, as ids and notes do not


class Dataset:
    """A snapshot of a store. It remembers what it works out, so keep it until the store's generation changes."""

    def __init__(self, store: Store, facts: FactArrays | None = None) -> None:
        self.store = store
        self.settings = store.settings()
        self.roster = store.roster()
        self.facts = rows = FactArrays(store.facts(), store.shares()) if facts is None else facts

        @lru_cache(maxsize=8)
        def saying(words: str) -> Mask:
            return rows.with_keys(np.asarray(store.find(words), np.int64))

        self._saying = saying

    def __len__(self) -> int:
        return self.facts.calls

    def select(self, filters: Filters | None = None) -> "Selection":
        """The calls that pass the filters. Where those pick some of a call's agents, only their share of it counts."""
        filters, facts = filters or Filters(), self.facts
        mask = np.ones(len(facts), bool)
        picks = filters.picks()
        for dimension, names in picks.items():
            mask &= facts.among(dimension, *(map(self.agent_name, names) if dimension == "agent" else names))
        if picks.keys() - {"campaign", "version", "outcome"}:
            mask = self.shares.of_speakers(mask)
        else:
            mask[facts.calls :] = False
        return Selection(self, filters, self.passing(mask, filters))

    def of_agents(self, names: Iterable[str]) -> "Dataset":
        """These agents' calls and shares alone, with no trace of anyone else's among its names and figures."""
        agents = tuple(filter(None, [names] if isinstance(names, str) else names))
        mask = self.select(Filters(agents=agents)).mask & bool(agents)
        return Dataset(self.store, self.facts.only(mask))

    def agent_name(self, name: str) -> str:
        """A name from before a rename leads to the same agent."""
        return name if not name or name in self.facts.names("agent") else self.roster.name_of(name)

    def dimension(self, name: str) -> str:
        """The dimension that a word such as agent, Team or field:team stands for."""
        if name.startswith(FIELD):
            return name
        key = field_key(name)
        for dimension in (key, FIELD + key):
            if dimension in (*DIMENSIONS, *self.facts.fields):
                return dimension
        choices = ", ".join(each.removeprefix(FIELD) for each in (*DIMENSIONS, *self.facts.fields))
        raise AuditorsError(one_line(f'No stored call has a field "{name}". Calls can be grouped by: {choices}.'))

    @cached_property
    def dimensions(self) -> list[str]:
        """Campaign, agent and version, then the fields that have few enough values to filter and split by."""
        return [
            "campaign",
            "agent",
            "version",
            *sorted(filter(self._has_few_values, self.facts.fields), key=_teams_first),
        ]

    def _has_few_values(self, field: str) -> bool:
        values, known = len(self.facts.names(field)) - 1, int(np.count_nonzero(self.facts.codes(field)))
        is_everywhere_alike = values == 1 and known == len(self.facts)
        return 0 < values <= min(FEW_VALUES, max(_ALWAYS_FEW, known // 3)) and not is_everywhere_alike

    def numbers(self, field: str) -> Floats:
        """For each row, the number in one of its fields, or NaN."""

        def work() -> Floats:
            return np.array(list(map(number_in, self.facts.names(field))), np.float64).take(self.facts.codes(field))

        return self.facts.remember(("numbers", field), work)

    @cached_property
    def notes(self) -> list[CoachingNote]:
        """The coaching notes, newest first."""
        return self.store.coaching_notes()

    @cached_property
    def shares(self) -> ShareIndex:
        return ShareIndex(self.facts)

    @cached_property
    def findings(self) -> pd.DataFrame:
        """The bare orders and weak apologies that no reviewer has overruled, each with its `row` of the facts."""
        found = self.store.findings().assign(members=0)
        if self.facts["members"].any():
            found = pd.concat([found, self.store.share_findings()], ignore_index=True)
        rows = self.shares.rows_of(found["key"].to_numpy(np.int64), found["members"].to_numpy())
        return counted_findings(self.facts, found.drop(columns="members").assign(row=rows))

    @cached_property
    def reviewed_rules(self) -> dict[str, Integers]:
        """For each rule, the rows of the reviewed calls on which it fired."""
        return reviewed_rules(self.facts, self.store.cards_by_key)

    def passing(self, mask: Mask, filters: Filters) -> Mask:
        """Those of these rows that pass all the filters but the names."""
        return reduce(np.logical_and, self._tests(filters), mask)

    def _tests(self, filters: Filters) -> Iterable[Mask]:
        facts = self.facts
        if filters.scored:
            yield ~np.isnan(self.numbers(FIELD + field_key(filters.scored)))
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
            said = np.zeros(len(facts), bool)
            said[self.findings["row"][self.findings["group"] == filters.finding]] = True
            yield said
        if filters.reviewed_rule:
            yield facts.with_keys(facts["key"][self.reviewed_rules.get(filters.reviewed_rule, np.array([], int))])


def _teams_first(field: str) -> bool:
    return field != FIELD + "team"


class Selection:
    """The calls that pass some filters. Every figure is a function of one."""

    def __init__(self, data: Dataset, filters: Filters, mask: Mask) -> None:
        self.data = data
        self.filters = filters
        self.mask = mask
        self._size = int(np.count_nonzero(mask))
        self._apart: dict[str, Selection | None] = {}
        self._sizes: dict[str, dict[str, int]] = {}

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

    def apart(self, dimension: str) -> "Selection":
        """These calls, each once for every value that its agents have in a dimension. Only for counting by it."""
        if dimension not in self._apart:
            mask = self.data.shares.apart(self.mask, dimension)
            undated = self.filters.replace(start=None, end=None)  # a share has its call's date
            is_same = mask is self.mask
            self._apart[dimension] = (
                None if is_same else Selection(self.data, self.filters, self.data.passing(mask, undated))
            )
        apart = self._apart[dimension]
        return self if apart is None else apart

    def cards(self, keys: Iterable[int]) -> dict[int, Card]:
        """The cards of some of these calls. Where only a share counts, they hold only its findings."""
        cards, facts = self.data.store.cards_by_key(keys), self.data.facts
        for row in np.flatnonzero(
            self.mask & (facts["members"] > 0) & facts.with_keys(np.array(list(cards), np.int64))
        ):
            key = int(facts["key"][row])
            cards[key] = share_of(cards[key], int(facts["members"][row]))
        return cards

    def take(self, values: NDArray[Any]) -> NDArray[Any]:
        """Of one value for each row of the facts, those of these calls."""
        return values if len(self) == len(self.mask) else values.take(self._rows)

    def names(self, dimension: str) -> list[str]:
        """The campaigns, agents or other names of these calls, sorted, with "" last if some have none."""
        return list(self.sizes(dimension))

    def sizes(self, dimension: str) -> dict[str, int]:
        """How many of these calls bear each of `names(dimension)`, in that order."""
        dimension = self.data.dimension(dimension)
        if dimension not in self._sizes:
            names = self.data.facts.names(dimension)
            counts = np.bincount(self.apart(dimension).take(self.data.facts.codes(dimension)))
            found = {names[code]: int(counts[code]) for code in np.flatnonzero(counts)}
            self._sizes[dimension] = {name: found[name] for name in sorted_names(found)}
        return dict(self._sizes[dimension])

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
