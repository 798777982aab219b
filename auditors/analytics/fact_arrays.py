"""The table of facts, one row a call, as the bare arrays that the counting is done on."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from auditors.analytics.facts import Facts, Integers, Mask


class FactArrays(Facts):
    """Reads a frame of facts without copying it."""

    def __init__(self, frame: pd.DataFrame) -> None:
        super().__init__()
        self._frame = frame

    def __len__(self) -> int:
        return len(self._frame)

    def __getitem__(self, column: str) -> NDArray[Any]:
        def work() -> NDArray[Any]:
            values = self._frame[column]
            return (values.dt.tz_localize(None) if column == "started_at" else values).to_numpy()

        return self.remember(("column", column), work)

    def names(self, column: str) -> list[str]:
        """What each code of a categorical column stands for. Code 0 is the empty name: the call has no value."""
        return self.remember(("names", column), lambda: ["", *self._frame[column].cat.categories.tolist()])

    def codes(self, column: str) -> Integers:
        """For each call, the position of its value in `names`."""
        return self.remember(("codes", column), lambda: self._frame[column].cat.codes.to_numpy() + np.int8(1))

    def among(self, column: str, *wanted: str) -> Mask:
        chosen, codes = set(wanted), self.codes(column)
        matches = np.array([name in chosen for name in self.names(column)])
        if matches.sum() == 1:
            return cast(Mask, codes == int(matches.argmax()))  # many times faster than the look-up
        return matches.take(codes)

    def where(self, column: str, test: Callable[[str], bool]) -> Mask:
        return self.among(column, *filter(test, self.names(column)[1:]))

    def rows_of(self, keys: Integers) -> Integers:
        """The row of each key, or -1 for a call that is not among the facts."""
        return np.asarray(self.remember("keys", lambda: pd.Index(self["key"])).get_indexer(pd.Index(keys)))

    def with_keys(self, keys: Integers) -> Mask:
        """Which calls have one of these keys."""
        mask = np.zeros(len(self) + 1, bool)  # unknown keys land in the spare last place
        mask[self.rows_of(keys)] = True
        return mask[:-1]
