"""How politeness weight is spread over calls, and what drives it."""

import numpy as np
import pandas as pd

from auditors import labels
from auditors.analytics.conditions import holds
from auditors.analytics.dataset import Selection
from auditors.analytics.fact_arrays import Integers
from auditors.analytics.filters import drill, joined
from auditors.analytics.groups import GROUP_LIMIT, By, count_by, split, sum_by
from auditors.analytics.measures import FEWEST_CALLS, weighed_values
from auditors.analytics.tallies import ChartData, neutral_weight, table_notes
from auditors.analytics.wording import POPULATIONS, TRUST

_BINS = 40


def weight_distribution(calls: Selection) -> ChartData:
    """Calls by weight, in equal bins on [0, 1]. Rows: low, high, count, total, share, drill."""
    columns, filters = calls.data.columns, calls.filters
    edges = [step / _BINS for step in range(_BINS + 1)]

    def bins() -> Integers:
        """In the precision in which the filters compare, with one more bin for calls that have no weight."""
        found = np.zeros(len(columns), np.int8)
        for edge in edges[1:-1]:
            found += columns["weight"] >= np.float32(edge)
        return np.where(holds(columns, "weighed"), found, np.int8(_BINS))

    counts = np.bincount(calls.take(columns.remember("weight bins", bins)), minlength=_BINS)[:_BINS]
    rows = pd.DataFrame({"low": edges[:-1], "high": edges[1:], "count": counts, "total": counts.sum()})
    rows["share"] = rows["count"] / rows["total"]
    ceilings = [[edge] for edge in edges[1:-1]] + [[]]  # the last bin includes 1
    limit = [] if filters.weight_below is None else [filters.weight_below]
    rows["drill"] = [
        drill(
            having="weighed",
            weight_from=max(low, filters.weight_from or 0.0),
            weight_below=min(ceiling + limit, default=None),
        )
        for low, ceiling in zip(edges, ceilings, strict=False)
    ]
    notes = table_notes(calls, split(calls, "all"), "weighed", rows.assign(too_few=False))
    title = "Calls by politeness weight"
    return ChartData(title, rows, "all", POPULATIONS["weighed"], notes, TRUST["weight"], neutral=neutral_weight(calls))


def weight_drivers(calls: Selection, by: By = "all", limit: int | None = GROUP_LIMIT) -> ChartData:
    """The weight's four terms per agent turn, averaged over calls.

    Rows: group, name, label, value, count, total, too_few, drill.
    """
    groups = split(calls, by, limit)
    weighed = count_by(calls, groups, ("weighed",))[:, 0].tolist()
    sums = {name: sum_by(groups, calls.take(weighed_values(calls.data.columns, name))) for name in labels.WEIGHT_TERMS}
    narrowing = drill(having="weighed")
    rows = pd.DataFrame(
        [
            (group.label, name, label.text, sums[name][group.code], weighed[group.code], joined(group.drill, narrowing))
            for group in groups.shown
            for name, label in labels.WEIGHT_TERMS.items()
        ],
        columns=["group", "name", "label", "value", "count", "drill"],
    ).astype({"value": float, "count": int})
    rows = rows.assign(value=rows["value"] / rows["count"], total=rows["count"], too_few=rows["count"] < FEWEST_CALLS)
    notes = table_notes(calls, groups, "weighed", rows)
    return ChartData("What drives the weight", rows, groups.by, POPULATIONS["weighed"], notes, TRUST["weight"])
