"""The report's figures, laid out for `templates/figures.html`.

They are not the dashboard's Altair charts, since drawing those outside a browser takes a JavaScript engine that
reserves 64 GB of address space, and aborts on some texts. Nor can a picture wrap a name, or break between pages.
"""

import math
from typing import Any, NamedTuple

import pandas as pd

from auditors.analytics import ChartData, Series, Tally
from auditors.analytics.wording import so_many
from auditors.output.charts import counts

_ROWS_KEPT_TOGETHER = 10
_MOST_TICKS = 5


class Figure(NamedTuple):
    title: str
    unit: str
    data: ChartData
    form: str  # the macro that draws it; empty if the data has a problem
    rows: dict[str, list[Any]]  # the marks of each name
    ticks: dict[str, float]  # each label of the scale, with its place in percent

    @property
    def long(self) -> bool:
        """Whether it may break between pages."""
        return self.form not in ("trend", "bars") and len(self.rows) > _ROWS_KEPT_TOGETHER


def figure(data: ChartData, names: str) -> Figure:
    """`names` is what the rows are, where the columns are periods."""
    crossed = data.over_time and "label" in data.rows
    by = f"{names} and {data.by}" if crossed else data.by
    title = data.title if data.by == "all" else f"{data.title}, by {by}"
    if data.problem:
        return Figure(title, "", data, "", {}, {})
    assert isinstance(data, Tally | Series)
    form, marks, ticks = _counted(data) if isinstance(data, Tally) else _estimated(data, crossed)
    name, column = ("label", "group") if crossed or form == "bars" else ("group", "label")
    marks = marks.assign(column=marks.get(column, ""))
    rows = {str(group): list(its.itertuples()) for group, its in marks.groupby(name, sort=False)}
    base = so_many(marks["total"].iloc[0], data.population) if data.by == "all" else data.population
    unit = f"Share of {base}" if isinstance(data, Tally) or data.measure.is_rate else "Mean weight of a call"
    return Figure(title, unit, data, form, rows, ticks)


def _counted(data: Tally) -> tuple[str, pd.DataFrame, dict[str, float]]:
    marks = counts.described(data, shares=True)
    share = marks["share"].fillna(0)
    if data.by == "all":
        return "bars", marks.assign(width=100 * share / (share.max() or 1)), {}
    if data.exclusive:
        end = 100 * share.groupby(marks["group"], sort=False).cumsum()
        return "stacks", marks.assign(start=end - 100 * share, width=100 * share, ink=counts.inks(marks)), {}
    return "cells", counts.shaded(marks.assign(short=marks["share_text"] + " (" + marks["count"].astype(str) + ")")), {}


def _estimated(data: Series, crossed: bool) -> tuple[str, pd.DataFrame, dict[str, float]]:
    marks = data.rows.assign(colour=data.measure.colour)
    if crossed:
        short = [counts.short_amount(value, shares=True) for value in marks["value"]]
        return "cells", counts.shaded(marks.assign(amount=marks["value"], short=short)), {}
    # A trend draws no band around a point of too few calls, so such a band must not set the scale.
    banded = marks[~marks["too_few"]] if data.over_time else marks
    reach = pd.Series([*banded["low"], *banded["high"], *marks["value"], 0 if data.measure.is_rate else data.neutral])
    steps = _round_steps(reach.astype(float).min(), reach.astype(float).max())

    def place(value: Any) -> Any:
        return 100 * (value - steps[0]) / (steps[-1] - steps[0])

    marks = marks.assign(at=place(marks["value"]), start=place(marks["low"]), end=place(marks["high"]))
    ticks = {f"{100 * step:g}%" if data.measure.is_rate else f"{step:g}": place(step) for step in steps}
    neutral = math.nan if data.neutral is None else place(data.neutral)
    return "trend" if data.over_time else "intervals", marks.assign(neutral=neutral), ticks


def _round_steps(low: float, high: float) -> list[float]:
    """Evenly spaced round numbers that span both."""
    rough = max(high - low, 0.01) / (_MOST_TICKS - 1)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * times for times in (1, 2, 2.5, 5, 10) if unit * times >= rough - 1e-12)
    first = math.floor(round(low / step, 9))
    return [round(times * step, 9) for times in range(first, max(math.ceil(round(high / step, 9)), first + 1) + 1)]
