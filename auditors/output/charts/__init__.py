"""Altair charts of the data that `auditors.analytics` makes, for the dashboard and the report alike."""

from collections.abc import Mapping
from typing import Any

import altair as alt

from auditors.analytics import ChartData, Series, Tally
from auditors.output.charts import counts, estimates, weights
from auditors.output.charts.estimates import comparison_chart as comparison_chart
from auditors.output.charts.style import PICK


def chart(data: ChartData, *, shares: bool = True) -> alt.LayerChart:
    """The chart that suits the data. Data with a `problem` has none worth showing."""
    drawn = _unmarked(data, shares)
    if data.marks:
        drawn.layer = [*drawn.layer, *estimates.note_marks(data.marks)]
    return drawn


def _unmarked(data: ChartData, shares: bool) -> alt.LayerChart:
    if isinstance(data, Series):
        if "label" in data.rows:
            return estimates.trends(data, shares)
        return estimates.trend(data, shares) if data.over_time else estimates.intervals(data)
    if isinstance(data, Tally):
        if data.by == "all":
            return counts.bars(data, shares)
        return counts.stacks(data, shares) if data.exclusive else counts.grid(data, shares)
    return weights.drivers(data) if "name" in data.rows else weights.histogram(data, shares)


def picked(selection: Mapping[str, Any]) -> str | None:
    """The `drill` of the clicked mark, for `Filters.narrowed`, given the state of a chart's selections."""
    points = selection.get(PICK)
    return points[0].get("drill") if points else None
