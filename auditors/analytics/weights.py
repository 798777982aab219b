"""How politeness weight is spread over calls, and what drives it."""

import numpy as np
import pandas as pd

from auditors import labels
from auditors.analytics.conditions import holds
from auditors.analytics.dataset import Selection
from auditors.analytics.estimation import FEWEST_CALLS, weighed_values
from auditors.analytics.facts import Integers
from auditors.analytics.filters import drill, joined
from auditors.analytics.groups import GROUP_LIMIT, By, count_by, split, sum_by
from auditors.analytics.measures import MEASURES
from auditors.analytics.tallies import ChartData, neutral_weight

_BINS = 40
_TRUST = MEASURES["weight"].trust


def weight_distribution(calls: Selection) -> ChartData:
    """Calls by weight, in equal bins on [0, 1]. Rows: low, high, count, total, share, drill."""
    facts, filters = calls.data.facts, calls.filters
    edges = [step / _BINS for step in range(_BINS + 1)]

    def bins() -> Integers:
        """In the precision in which the filters compare, with one more bin for calls that have no weight."""
        found = np.digitize(facts["weight"], np.array(edges[1:-1], np.float32))
        return np.where(holds(facts, "weighed"), found, _BINS).astype(np.int8)

    counts = np.bincount(calls.take(facts.remember("weight bins", bins)), minlength=_BINS)[:_BINS]
    rows = pd.DataFrame({"low": edges[:-1], "high": edges[1:], "count": counts, "total": counts.sum()})
    rows["share"] = rows["count"] / rows["total"]
    below = filters.weight_below
    ceilings = [edge if below is None else min(edge, below) for edge in edges[1:-1]]
    rows["drill"] = [
        drill(having="weighed", weight_from=max(low, filters.weight_from or 0.0), weight_below=ceiling)
        for low, ceiling in zip(edges[:-1], [*ceilings, below], strict=True)  # the last bin includes 1
    ]
    title, neutral = "Calls by politeness weight", neutral_weight(calls)
    return ChartData.of(calls, split(calls, "all"), "weighed", rows, title=title, trust=_TRUST, neutral=neutral)


def weight_drivers(calls: Selection, by: By = "all", limit: int | None = GROUP_LIMIT) -> ChartData:
    """The weight's four terms per agent turn, averaged over calls.

    Rows: group, name, label, value, count, total, too_few, drill.
    """
    groups = split(calls, by, limit)
    weighed = count_by(groups, "weighed")
    terms = {name: weighed_values(calls.data.facts, name) for name in labels.WEIGHT_TERMS}
    sums = {name: sum_by(groups, groups.calls.take(values)) for name, values in terms.items()}
    counts = {name: count_by(groups, name) for name in terms}
    rows = pd.DataFrame(
        [
            (shown, name, label.text, sums[name][at], counts[name][at], weighed[at], joined(within, drill(having=name)))
            for at, shown, within in groups.shown
            for name, label in labels.WEIGHT_TERMS.items()
        ],
        columns=["group", "name", "label", "value", "count", "total", "drill"],
    ).astype({"value": float, "count": int, "total": int})
    rows = rows.assign(value=rows["value"] / rows["total"], too_few=rows["total"] < FEWEST_CALLS)
    return ChartData.of(calls, groups, "weighed", rows, title="What drives the weight", trust=_TRUST)
