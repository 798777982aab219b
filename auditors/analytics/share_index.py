"""Picks the row that stands for some of a call's agents: their share of it, or the whole call if they are all."""

import numpy as np

from auditors.analytics.fact_arrays import FactArrays
from auditors.analytics.facts import Integers, Mask
from auditors.grader.shares import MOST_SPEAKERS


class ShareIndex:
    """The rows of the facts that follow the whole calls. They come call by call, in the order of their `members`."""

    def __init__(self, facts: FactArrays) -> None:
        self._facts, self._first = facts, facts.calls
        self._members = members = facts["members"][facts.calls :]
        begins = np.diff(facts.shared_calls, prepend=-1) > 0
        self._starts = np.flatnonzero(begins)
        self._calls = facts.shared_calls[self._starts]  # the rows of those that have shares
        self._alone = np.flatnonzero(members & (members - 1) == 0)  # the shares of one speaker
        self._call_of_alone = (begins.cumsum() - 1)[self._alone]
        self._everyone = self._united(members)
        self._codes = facts.shared_calls.astype(np.int64) << MOST_SPEAKERS | members

    def __bool__(self) -> bool:
        return bool(len(self._members))

    def of_speakers(self, passed: Mask) -> Mask:
        """One row for each call on which some speakers have passed a test, to stand for those speakers."""
        mask = passed.copy()
        mask[self._first :] = False
        if self:
            mask[self._calls] = False
            alone = np.zeros_like(self._members)
            alone[self._alone] = self._members[self._alone]
            wanted = self._united(alone * passed[self._first :])
            calls = np.flatnonzero(wanted)
            mask[self._rows(calls, wanted[calls], otherwise=self._calls[calls])] = True
        return mask

    def apart(self, mask: Mask, column: str) -> Mask:
        """The same speakers, in one row for each call and each value that they have in this column."""
        if not self or (peers := self._facts.remember(("peers", column), lambda: self._peers(column))) is None:
            return mask
        chosen = self._everyone * mask[self._calls] | self._united(self._members * mask[self._first :])
        chosen = chosen[self._call_of_alone]
        some = np.flatnonzero(chosen & self._members[self._alone])
        rows, wanted = self._first + self._alone[some], peers[some] & chosen[some]
        several = np.flatnonzero(wanted & (wanted - 1))
        rows[several] = self._rows(self._call_of_alone[some[several]], wanted[several], otherwise=rows[several])
        mask = mask.copy()
        mask[self._calls] = mask[self._first :] = False
        mask[rows] = True
        return mask

    def rows_of(self, keys: Integers, members: Integers) -> Integers:
        """The row of each share, or -1. With no `members` it is the whole call."""
        rows = self._facts.rows_of(keys)
        others = np.flatnonzero(rows >= 0)
        others = others[self._facts["members"][rows[others]] != members[others]]
        rows[others] = self._find(rows[others], members[others]) if self else -1
        return rows

    def _peers(self, column: str) -> Integers | None:
        """For each speaker, those of the call who have the same value. None if that is always everyone."""
        values = self._facts.codes(column)[self._first :][self._alone]
        if (values == self._facts.codes(column)[self._calls][self._call_of_alone]).all():
            return None
        _, groups = np.unique(self._call_of_alone * (int(values.max()) + 1) + values, return_inverse=True)
        return np.bincount(groups, weights=self._members[self._alone]).astype(np.int32)[groups]

    def _rows(self, calls: Integers, members: Integers, otherwise: Integers) -> Integers:
        """The row for these members of each call, or `otherwise` where it has too many speakers for such a share."""
        found = self._find(self._calls[calls], members)
        return np.where(members == self._everyone[calls], self._calls[calls], np.where(found < 0, otherwise, found))

    def _find(self, rows: Integers, members: Integers) -> Integers:
        codes = rows.astype(np.int64) << MOST_SPEAKERS | members
        places = np.searchsorted(self._codes, codes).clip(max=len(self._codes) - 1)
        return np.where(self._codes[places] == codes, self._first + places, -1)

    def _united(self, members: Integers) -> Integers:
        return np.bitwise_or.reduceat(members, self._starts) if self else members
