"""Charts of measures with their intervals: over time, by group, and for the two sides of a comparison."""

from typing import Any

import altair as alt
import pandas as pd

from auditors.analytics import Difference, Measure, Series
from auditors.analytics.groups import GROUP_LIMIT
from auditors.output.charts import style
from auditors.output.charts.counts import cells, short_amount
from auditors.output.charts.style import Look
from auditors.output.charts.weights import neutral_line

_SIDES_HEIGHT = 56


def trend(table: Series, look: Look) -> alt.LayerChart:
    """A line with its 95% band. A period with too few calls is a faint point that the line does not join."""
    measure, rows = table.measure, table.rows
    periods = style.periods_axis(table)
    if measure.is_rate and not look.shares:
        bar = alt.Chart().mark_bar(cursor="pointer", color=measure.colour)
        counts = alt.Y("count:Q", title="Calls", axis=style.amount_axis(False))
        bar = bar.encode(x=periods, y=counts, tooltip=_tooltip(measure, style.group_tooltip(table)))
        return style.finished(rows, [style.clickable(bar)], style.PLOT_HEIGHT)
    enough = ~rows["too_few"]
    rows = rows.assign(line=rows["value"].where(enough), low=rows["low"].where(enough), high=rows["high"].where(enough))
    base = alt.Chart().encode(x=periods)
    points = base.mark_circle(cursor="pointer", size=70 if len(rows) < 40 else 30, color=measure.colour).encode(
        y=alt.Y("value:Q", **_value_axis(measure, f"Share of {table.population}")),
        opacity=style.faint_if_few(),
        tooltip=_tooltip(measure, style.group_tooltip(table)),
    )
    layers = [
        base.mark_area(color=measure.colour, opacity=0.16).encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        base.mark_line(color=measure.colour).encode(y=alt.Y("line:Q")),
        *neutral_line("y", look),
        style.clickable(points),
    ]
    return style.finished(rows, layers, style.PLOT_HEIGHT)


def trends(table: Series, look: Look) -> alt.LayerChart:
    """A row of shaded cells for each campaign, agent or version: many lines in one plot could not be told apart."""
    measure, rows = table.measure, table.rows
    if not measure.is_rate:
        rows = rows.assign(amount=rows["value"] - rows["value"].min(), short=[f"{v:.2f}" for v in rows["value"]])
    else:
        amounts = rows["value" if look.shares else "count"]
        rows = rows.assign(amount=amounts, short=[short_amount(amount, look) for amount in amounts])
    return cells(table, rows, _tooltip(measure, {"label": "Name", **style.group_tooltip(table)}), measure.colour)


def intervals(table: Series, look: Look) -> alt.LayerChart:
    """A point and its 95% interval for each group, in the table's order."""
    rows = table.rows.head(GROUP_LIMIT) if "rank" in table.rows else table.rows
    tooltip = _tooltip(table.measure, style.group_tooltip(table))
    layers = neutral_line("x", look) + _interval_layers(rows, table.measure, f"Share of {table.population}", tooltip)
    return style.finished(rows.drop(columns="rank", errors="ignore"), layers, style.rows_height(len(rows)))


def sides(difference: Difference, names: tuple[str, str]) -> alt.LayerChart:
    """The two sides of a comparison, A above B. A click gives the side's letter as its `drill`."""
    rows = pd.DataFrame(
        [
            (name, side.value, *side.interval, side.total, side.too_few, side.text, side.interval_text, side.basis)
            for name, side in (("A", difference.a), ("B", difference.b))
        ],
        columns=["group", "value", "low", "high", "total", "too_few", "text", "interval", "basis"],
    )
    rows = rows.assign(
        drill=rows["group"], group=[f"{side}: {name}" if name else side for side, name in zip("AB", names, strict=True)]
    )
    layers = _interval_layers(rows, difference.measure, None, _tooltip(difference.measure, {"group": "Side"}))
    return style.finished(rows, layers, _SIDES_HEIGHT)


def _interval_layers(
    rows: pd.DataFrame, measure: Measure, title: str | None, tooltip: list[alt.Tooltip]
) -> list[alt.Chart]:
    axis = _value_axis(measure, title)
    widest = f"100.0% of {rows['total'].max():,}" if measure.is_rate else "0.000"
    axis["scale"]["range"] = [0, {"expr": f"max(width - {12 + 6.5 * len(widest)}, 40)"}]
    shown = "datum.text + ' of ' + format(datum.total, ',')" if measure.is_rate else "datum.text"
    base = alt.Chart().encode(y=style.names_axis("group", rows), opacity=style.faint_if_few(), tooltip=tooltip)
    points = base.mark_circle(cursor="pointer", size=110, color=measure.colour)
    return [
        base.mark_rule(color=measure.colour, strokeWidth=2.5).encode(x=alt.X("low:Q"), x2=alt.X2("high:Q")),
        style.clickable(points.encode(x=alt.X("value:Q", **axis))),
        base.mark_text(align="right", x={"expr": "width"})
        .transform_calculate(shown=shown)
        .encode(text=alt.Text("shown:N")),
    ]


def _value_axis(measure: Measure, rate_title: str | None) -> dict[str, Any]:
    if measure.is_rate:
        return {"title": rate_title, "axis": style.amount_axis(True), "scale": {"zero": True}}
    return {"title": rate_title and "Mean weight of a call", "axis": {"tickCount": 5}, "scale": {"zero": False}}


def _tooltip(measure: Measure, group: dict[str, str]) -> list[alt.Tooltip]:
    return style.tooltips(**group, text=measure.label, interval="95% interval", basis="Calls")
