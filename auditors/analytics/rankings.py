"""Agents in order, by what their calls establish and not by a lucky few."""

from dataclasses import replace
from typing import Literal

import pandas as pd

from auditors.analytics.dataset import Selection
from auditors.analytics.dimensions import name_text
from auditors.analytics.estimation import FEWEST_CALLS
from auditors.analytics.groups import GROUP_LIMIT
from auditors.analytics.measures import MEASURES
from auditors.analytics.tallies import Series, series


def ranking(
    calls: Selection,
    measure: str = "bald",
    by: Literal["agent", "campaign", "version"] = "agent",
    *,
    worst_first: bool = False,
) -> Series:
    """A `series` of every named agent, in order and with a `rank`. Those with too few calls come last, with none.

    Best first goes by the least flattering end of each interval, and worst first by the most flattering.
    """
    data = series(calls, measure, by, limit=None)
    rows = data.rows[data.rows["group"] != name_text(by, "")]
    high_first = (MEASURES[measure].higher_is_better is not False) != worst_first
    rows = rows.assign(bound=-rows["low"] if high_first else rows["high"])
    rows = rows.sort_values(["too_few", "bound", "total"], ascending=[True, True, False], ignore_index=True)
    ranks: pd.Series = rows["bound"].where(~rows["too_few"]).round(12).rank(method="min").astype("Int64")
    end = "most" if worst_first else "least"
    notes = [
        f"Ordered by the {end} flattering end of each 95% interval, so that a few calls cannot top the table. "
        f"A rank takes {FEWEST_CALLS} {data.population}. Where intervals overlap, the order may be chance."
    ]
    if len(rows) > GROUP_LIMIT:
        notes.append(f"The chart draws the first {GROUP_LIMIT} of {len(rows):,}.")
    return replace(data, rows=rows.drop(columns="bound").assign(rank=ranks), notes=notes)
