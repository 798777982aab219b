"""The table of facts, one row a call and one for each share of it, as the bare arrays that the counting is done on."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from auditors.analytics.facts import Facts, Integers, Mask
from auditors.text.field_names import FIELD

_OF_A_WHOLE_CALL = {"members": np.int32(0), "took_over": np.False_, "handed_on": np.False_}


class FactArrays(Facts):
    """Reads a frame of facts, copying little. The first `calls` rows are whole calls, then come shares."""

    def __init__(self, frame: pd.DataFrame, shares: pd.DataFrame | None = None) -> None:
        super().__init__()
        self._frame, self.calls = frame, len(frame)
        self.fields = sorted(name for name in frame.columns if name.startswith(FIELD))
        self._shares = pd.DataFrame()
        self.shared_calls: Integers = np.array([], np.intp)  # the row of each share's call
        if shares is not None and len(shares):
            rows = self.rows_of(shares["key"].to_numpy())  # the store may hold calls newer than the facts
            self._shares, self.shared_calls = (shares[rows >= 0] if rows.min() < 0 else shares), rows[rows >= 0]

    def __len__(self) -> int:
        return self.calls + len(self._shares)

    def __getitem__(self, column: str) -> NDArray[Any]:
        def array(frame: pd.DataFrame) -> NDArray[Any]:
            if column in _OF_A_WHOLE_CALL and column not in frame:
                return np.full(len(frame), _OF_A_WHOLE_CALL[column])
            return (frame[column].dt.tz_localize(None) if column == "started_at" else frame[column]).to_numpy()

        def work() -> NDArray[Any]:
            return self._with_shares(array(self._frame), array(self._shares) if column in self._shares else None)

        return self.remember(("column", column), work)

    def names(self, column: str) -> list[str]:
        """What each code of a categorical column stands for. Code 0 is the empty name: the call has no value."""

        def work() -> list[str]:
            frames = [frame for frame in (self._frame, self._shares) if column in frame]
            return list(
                dict.fromkeys(["", *(name for frame in frames for name in frame[column].cat.categories.tolist())])
            )

        return self.remember(("names", column), work)

    def codes(self, column: str) -> Integers:
        """For each row, the position of its value in `names`. A field that no call has is empty throughout."""

        def work() -> Integers:
            if column.startswith(FIELD) and column not in self._frame:
                return np.zeros(len(self), np.int8)
            own = None
            if column in self._shares:
                own = self._shares[column].cat.set_categories(self.names(column)[1:]).cat.codes.to_numpy() + np.int8(1)
            return self._with_shares(self._frame[column].cat.codes.to_numpy() + np.int8(1), own)

        return self.remember(("codes", column), work)

    def _with_shares(self, whole: NDArray[Any], own: NDArray[Any] | None) -> NDArray[Any]:
        if not len(self._shares):
            return whole
        return np.concatenate([whole, whole.take(self.shared_calls) if own is None else own])

    def only(self, mask: Mask) -> "FactArrays":
        """These rows, which must be of different calls, as if they were whole calls and no others had ever been."""
        rows = np.flatnonzero(mask)
        rows = rows[self["key"][rows].argsort()]
        columns: dict[str, Any] = {}
        for name in dict.fromkeys([*self._frame.columns, *_OF_A_WHOLE_CALL]):
            if name in self._frame and self._frame[name].dtype == "category":
                values = pd.Categorical.from_codes(
                    self.codes(name)[rows] - 1, pd.Index(self.names(name)[1:], dtype="str")
                )
                columns[name] = values.remove_unused_categories()
            else:
                columns[name] = self[name][rows]
        return FactArrays(pd.DataFrame(columns, copy=False))

    def among(self, column: str, *wanted: str) -> Mask:
        chosen, codes = set(wanted), self.codes(column)
        matches = np.array([name in chosen for name in self.names(column)])
        if matches.sum() == 1:
            return cast(Mask, codes == int(matches.argmax()))  # many times faster than the look-up
        return matches.take(codes)

    def where(self, column: str, test: Callable[[str], bool]) -> Mask:
        return self.among(column, *filter(test, self.names(column)[1:]))

    def rows_of(self, keys: Integers) -> Integers:
        """The row of each key's whole call, or -1 for one that is not among the facts."""
        return np.asarray(self.remember("keys", lambda: pd.Index(self._frame["key"])).get_indexer(pd.Index(keys)))

    def with_keys(self, keys: Integers) -> Mask:
        """Which rows have one of these keys."""
        mask = np.zeros(self.calls + 1, bool)  # unknown keys land in the spare last place
        mask[self.rows_of(keys)] = True
        return self._with_shares(mask[:-1], None)
