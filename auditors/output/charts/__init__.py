"""Altair charts of the tables that `auditors.analytics` makes, for the dashboard and the report alike."""

from collections.abc import Mapping
from typing import Any

import altair as alt

from auditors.analytics import ChartData, Difference, Series, Tally
from auditors.output.charts import counts, estimates, weights
from auditors.output.charts.style import PICK, Look

__all__ = ["PICK", "chart", "comparison_chart", "picked"]


def chart(table: ChartData, *, shares: bool = True) -> alt.LayerChart:
    """The chart that suits a table. A table with a `problem` has none worth showing."""
    look = Look(shares, table.neutral)
    if isinstance(table, Series):
        if "label" in table.rows:
            return estimates.trends(table, look)
        return estimates.trend(table, look) if table.over_time else estimates.intervals(table, look)
    if isinstance(table, Tally):
        if table.by == "all":
            return counts.bars(table, look)
        return counts.stacks(table, look) if table.exclusive else counts.grid(table, look)
    return weights.drivers(table, look) if "name" in table.rows else weights.histogram(table, look)


def comparison_chart(difference: Difference, names: tuple[str, str] = ("", "")) -> alt.LayerChart:
    """Both sides of one measure, each with its interval and its name. `picked` gives "A" or "B"."""
    return estimates.sides(difference, names)


def picked(selection: Mapping[str, Any]) -> str | None:
    """The `drill` of the clicked mark, for `Filters.narrowed`, given the state of a chart's selections."""
    points = selection.get(PICK)
    return points[0].get("drill") if points else None
