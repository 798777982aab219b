"""The table of facts, one row a call, as the bare arrays that the counting is done on."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
T = TypeVar("T")


class FactArrays:
    """Reads a frame of facts without copying it, and keeps whatever is worked out from it."""

    def __init__(self, facts: pd.DataFrame) -> None:
        self._facts = facts
        self._known: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self._facts)

    def __getitem__(self, column: str) -> NDArray[Any]:
        """A numeric column, or `started_at` in UTC."""

        def work() -> NDArray[Any]:
            values = self._facts[column]
            return (values.dt.tz_localize(None) if column == "started_at" else values).to_numpy()

        return self.remember(("column", column), work)

    def names(self, column: str) -> list[str]:
        """What each code of a categorical column stands for. Code 0 is the empty name: the call has no value."""
        return self.remember(("names", column), lambda: ["", *self._facts[column].cat.categories.tolist()])

    def codes(self, column: str) -> Integers:
        """For each call, the position of its value in `names`."""
        return self.remember(("codes", column), lambda: self._facts[column].cat.codes.to_numpy() + np.int8(1))

    def among(self, column: str, *wanted: str) -> Mask:
        """Which calls have one of these values in a categorical column."""
        chosen, codes = set(wanted), self.codes(column)
        matches = np.array([name in chosen for name in self.names(column)])
        if matches.sum() == 1:
            return cast(Mask, codes == int(matches.argmax()))  # many times faster than the look-up
        return matches.take(codes)

    def rows_of(self, keys: Integers) -> Integers:
        """The row of each key, or -1 for a call that is not among the facts."""
        return np.asarray(self.remember("keys", lambda: pd.Index(self["key"])).get_indexer(pd.Index(keys)))

    def with_keys(self, keys: Integers) -> Mask:
        """Which calls have one of these keys."""
        mask = np.zeros(len(self) + 1, bool)  # unknown keys land in the spare last place
        mask[self.rows_of(keys)] = True
        return mask[:-1]

    def frame_of(self, rows: Integers) -> pd.DataFrame:
        """A copy of a few rows, with every column."""
        return self._facts.take(rows).reset_index(drop=True)

    def remember(self, name: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, which runs once for these facts."""
        if name not in self._known:
            self._known[name] = work()
        return cast(T, self._known[name])
