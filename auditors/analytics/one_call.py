"""The rates that count one call, for its row in an export."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from auditors.analytics.conditions import holds
from auditors.analytics.facts import CardRow, RowFacts
from auditors.analytics.measures import MEASURES
from auditors.card import Card


def measures_of(card: Card) -> tuple[str, ...]:
    """The names of the rates that count this call, by the machine's verdicts."""
    row = CardRow(card)
    return _measures_with(tuple([row[column] for column in _deciding_columns()]))


@lru_cache(maxsize=4096)  # few calls differ in these, and testing each one took a third as long as grading it
def _measures_with(values: tuple[Any, ...]) -> tuple[str, ...]:
    return _measures(dict(zip(_deciding_columns(), values, strict=True)))


@cache
def _deciding_columns() -> tuple[str, ...]:
    """Conditions are written for whole arrays, so they read the same columns whatever these hold."""
    read: dict[str, Any] = defaultdict(bool)
    _measures(read)
    return tuple(read)


def _measures(row: Mapping[str, Any]) -> tuple[str, ...]:
    facts = RowFacts(row)
    rates = {name: measure.counted for name, measure in MEASURES.items() if measure.is_rate}
    met = {condition for counted in rates.values() for condition in counted if holds(facts, condition)}
    return tuple(name for name, counted in rates.items() if met.issuperset(counted))
