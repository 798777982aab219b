"""What a condition reads: the facts of many stored calls, or of one card. Neither pandas nor the store is loaded."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from operator import attrgetter
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from auditors.card import Card
from auditors.grader.figures import CHOSEN, FIGURES, check_results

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

    @abstractmethod
    def where(self, column: str, test: Callable[[str], bool]) -> Mask:
        """Which calls have a value in a categorical column that passes the test."""

    def remember(self, name: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, which runs once for these facts."""
        if name not in self._known:
            self._known[name] = work()
        return cast(T, self._known[name])


_CHOICES: dict[str, Callable[[Card], str | None]] = {name: attrgetter(place) for name, (_, place) in CHOSEN.items()}
_CHOICES["check_results"] = check_results
_FIGURES = {name: figures for figures in FIGURES for name in figures.names}
_BEFORE_REVIEW = {name.removeprefix("machine_"): name for name in (*_CHOICES, *_FIGURES)}
_JUST_GRADED = {
    **dict.fromkeys(("stale", "changed_since_review", "conduct_reviewed", "failed_check_reviewed"), False),
    **dict.fromkeys(("took_over", "handed_on"), False),
    **dict.fromkeys(("politeness_overridden", "apology_overridden", "conduct_overridden", "disputed"), False),
    **dict.fromkeys(("review", "seen_politeness", "seen_apology", "seen_conduct")),
}


class CardRow(dict[str, Any]):
    """The facts of a call that was just graded and has no review. Only those that are asked for are worked out."""

    def __init__(self, card: Card) -> None:
        super().__init__(_JUST_GRADED)
        self._card = card

    def __missing__(self, column: str) -> Any:
        if column in _CHOICES:
            return _CHOICES[column](self._card)
        if column not in _FIGURES:
            return self[_BEFORE_REVIEW[column]]
        figures = _FIGURES[column]
        self.update(zip(figures.names, figures.of(self._card), strict=True))
        return self[column]


class RowFacts(Facts):
    """One call's facts."""

    def __init__(self, row: Mapping[str, Any]) -> None:
        super().__init__()
        self._row = row

    def __getitem__(self, column: str) -> NDArray[Any]:
        return np.asarray(self._row[column])

    def among(self, column: str, *wanted: str) -> Mask:
        return cast(Mask, np.bool_((self._row[column] or "") in wanted))  # a scalar is far quicker than an array of one

    def where(self, column: str, test: Callable[[str], bool]) -> Mask:
        return cast(Mask, np.bool_(bool(value := self._row[column]) and test(value)))
