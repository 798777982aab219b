"""What a condition reads: the facts of many stored calls, or of one card. Neither pandas nor the store is loaded."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from auditors.card import Card

Mask = NDArray[np.bool_]
Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
T = TypeVar("T")


class Facts(ABC):
    """Columns named as in `Store.facts()`, and whatever has been worked out from them."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    @abstractmethod
    def __getitem__(self, column: str) -> NDArray[Any]:
        """A numeric column, or `started_at` in UTC."""

    @abstractmethod
    def among(self, column: str, *wanted: str) -> Mask:
        """Which calls have one of these values in a categorical column. The empty name stands for none."""

    def remember(self, name: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, which runs once for these facts."""
        if name not in self._known:
            self._known[name] = work()
        return cast(T, self._known[name])


class CardFacts(Facts):
    """A call that was just graded and has no review, in the columns that rates are made of."""

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._row = {
            "not_graded": card.not_graded,
            "stale": False,
            "politeness": card.politeness.verdict,
            "condescension": card.politeness.counts.condescension_flags,
            "apology": card.apology.verdict,
            "no_chance_to_reply": any(episode.no_chance_to_reply for episode in card.apology.counted_episodes[:1]),
        }

    def __getitem__(self, column: str) -> NDArray[Any]:
        return np.asarray(self._row[column])

    def among(self, column: str, *wanted: str) -> Mask:
        return cast(Mask, np.bool_((self._row[column] or "") in wanted))  # a scalar is far quicker than an array of one
