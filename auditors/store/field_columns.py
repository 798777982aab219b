"""Calls' other details as categorical columns, and the roster laid over them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from auditors.store.roster import Roster
from auditors.text.field_names import FIELD

MOST_VALUES = 20_000  # a detail with more is an id or a note: it stays on the cards, and gets no column
_MOST_FIELDS = 100

_decode = msgspec.json.Decoder(list[dict[str, str]]).decode


def coder() -> dict[Any, int]:
    """Gives each new value the next code, and None the code -1."""
    return defaultdict(count().__next__, {None: -1})


def categorical(codes: NDArray[Any], values: Sequence[Any]) -> Any:
    return pd.Categorical.from_codes(codes, pd.Index(values, dtype="str"))


def in_order(codes: NDArray[Any], coded: dict[Any, int]) -> Any:
    """The column of what a `coder` has coded, with its categories sorted."""
    in_use = [value for value in coded if value is not None]
    return categorical(codes, in_use).reorder_categories(pd.Index(sorted(in_use), dtype="str"))


class FieldReader:
    """Gathers the details of one stretch of calls after another. It adds to `too_many` those that it gives up."""

    def __init__(self, too_many: set[str]) -> None:
        self._too_many = too_many
        self._coders: dict[str, dict[Any, int]] = defaultdict(coder)
        self._stretches: list[tuple[int, dict[str, NDArray[np.int32]]]] = []

    def add(self, texts: list[str | None]) -> None:
        """A JSON object, or None, for each call. Most calls share theirs with many others."""
        distinct = coder()
        places = np.fromiter(map(distinct.__getitem__, texts), np.int32, len(texts))
        details = _decode(f"[{','.join(filter(None, distinct))}]")
        columns = {}
        for field in sorted(set().union(*details) - self._too_many):
            if field in self._coders or len(self._coders) < _MOST_FIELDS:
                coded = self._coders[field]
                columns[field] = np.array([*[coded[each.get(field)] for each in details], -1], np.int32).take(places)
                if len(coded) > MOST_VALUES:
                    self._too_many.add(field)
                    del self._coders[field], columns[field]
        self._stretches.append((len(texts), columns))

    def columns(self) -> dict[str, Any]:
        def codes(field: str) -> NDArray[np.int32]:
            return np.concatenate([some.get(field, np.full(size, -1, np.int32)) for size, some in self._stretches])

        return {field: in_order(codes(field), coded) for field, coded in self._coders.items()}


def filled(column: Any, otherwise: Any) -> Any:
    """Two categoricals as one: the first, and the second where the first has no value. Either may be None."""
    if column is None or otherwise is None:
        return otherwise if column is None else column
    values = column.categories.union(otherwise.categories)
    first, second = (each.set_categories(values).codes for each in (column, otherwise))
    return _without_unused(np.where(first < 0, second, first), values)


def renamed(agents: Any, roster: Roster) -> Any:
    return _mapped(agents, roster.shown) if roster.entries else agents


def agents_details(agents: Any, roster: Roster) -> dict[str, Any]:
    """A column for each detail that the roster gives of agents."""
    details = {agent: roster.details_of(agent) for agent in agents.categories}

    def column(field: str) -> Any:
        return _mapped(agents, lambda agent: details[agent].get(field))

    return {FIELD + field: column(field) for field in roster.fields}


def _mapped(column: Any, value_for: Callable[[str], str | None]) -> Any:
    coded = coder()
    codes = np.array([*[coded[value_for(each)] for each in column.categories], -1], np.int32)
    return in_order(codes.take(column.codes), coded)


def _without_unused(codes: NDArray[Any], values: "pd.Index[str]") -> Any:
    """Many times as fast as `remove_unused_categories`, which sorts."""
    used = np.zeros(len(values) + 1, bool)
    used[codes] = True
    return categorical(np.append(used[:-1].cumsum() - 1, -1).astype(codes.dtype).take(codes), list(values[used[:-1]]))
