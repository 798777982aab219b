"""Charts of measures with their intervals: over time, by group, and for the two sides of a comparison."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import pandas as pd

from auditors.analytics import Difference, Measure, Series
from auditors.analytics.groups import GROUP_LIMIT
from auditors.analytics.tallies import estimate_rows
from auditors.output.charts import style
from auditors.output.charts.counts import cells, short_amount
from auditors.output.charts.weights import neutral_line

_SIDES_HEIGHT = 56


def trend(data: Series, shares: bool) -> alt.LayerChart:
    """A line with its 95% band. A period with too few calls is a faint point that the line does not join."""
    measure, rows = data.measure, data.rows
    periods = style.periods_axis(data)
    if measure.is_rate and not shares:
        bar = alt.Chart().mark_bar(color=measure.colour)
        counts = alt.Y("count:Q", title="Calls", axis=style.amount_axis(False))
        bar = bar.encode(x=periods, y=counts, tooltip=_tooltip(measure, style.group_tooltip(data)))
        return style.finished(rows, [style.clickable(bar)], style.PLOT_HEIGHT)
    enough = ~rows["too_few"]
    rows = rows.assign(line=rows["value"].where(enough), low=rows["low"].where(enough), high=rows["high"].where(enough))
    base = alt.Chart().encode(x=periods)
    points = base.mark_circle(size=70 if len(rows) < 40 else 30, color=measure.colour).encode(
        y=alt.Y("value:Q", **_value_axis(measure, f"Share of {data.population}")),
        opacity=style.faint_if_few(),
        tooltip=_tooltip(measure, style.group_tooltip(data)),
    )
    layers = [
        base.mark_area(color=measure.colour, opacity=0.16).encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        base.mark_line(color=measure.colour).encode(y=alt.Y("line:Q")),
        *neutral_line("y", data.neutral),
        style.clickable(points),
    ]
    return style.finished(rows, layers, style.PLOT_HEIGHT)


def trends(data: Series, shares: bool) -> alt.LayerChart:
    """A row of shaded cells for each campaign, agent or version: many lines in one plot could not be told apart."""
    measure, rows = data.measure, data.rows
    if not measure.is_rate:
        rows = rows.assign(amount=rows["value"] - rows["value"].min(), short=[f"{v:.2f}" for v in rows["value"]])
    else:
        amounts = rows["value" if shares else "count"]
        rows = rows.assign(amount=amounts, short=[short_amount(amount, shares) for amount in amounts])
    return cells(data, rows, _tooltip(measure, {"label": "Name", **style.group_tooltip(data)}), measure.colour)


def note_marks(marks: Mapping[str, str]) -> list[alt.Chart]:
    """A pointer above each period that has a coaching note. It covers no mark, and so takes no click from one."""
    named = list(marks)[-1]  # a word beside each would run into the next
    rows = [
        {"group": period, "note": text, "word": "Note" if period == named else ""} for period, text in marks.items()
    ]
    base = alt.Chart({"values": rows}).encode(
        x=alt.X(field="group", type="ordinal"), tooltip=style.tooltips(note="Note")
    )
    return [
        base.mark_point(shape="triangle-down", filled=True, size=130, y=-8, color=style.INK, opacity=0.85),
        base.mark_text(y=-8, dx=9, align="left", fontSize=11).encode(text=alt.Text("word:N")),
    ]


def intervals(data: Series) -> alt.LayerChart:
    """A point and its 95% interval for each group, in the rows' order."""
    rows = data.rows.head(GROUP_LIMIT) if "rank" in data.rows else data.rows
    tooltip = _tooltip(data.measure, style.group_tooltip(data))
    marks = _interval_layers(rows, data.measure, f"Share of {data.population}", tooltip)
    layers = neutral_line("x", data.neutral) + marks
    return style.finished(rows.drop(columns="rank", errors="ignore"), layers, style.rows_height(len(rows)))


def comparison_chart(difference: Difference, names: tuple[str, str] = ("", "")) -> alt.LayerChart:
    """The two sides of a comparison, A above B. A click gives the side's letter as its `drill`."""
    rows = estimate_rows(
        (f"{side}: {name}" if name else side, estimate, side)
        for side, name, estimate in zip("AB", names, (difference.a, difference.b), strict=True)
    )
    layers = _interval_layers(rows, difference.measure, None, _tooltip(difference.measure, {"group": "Side"}))
    return style.finished(rows, layers, _SIDES_HEIGHT)


def _interval_layers(
    rows: pd.DataFrame, measure: Measure, title: str | None, tooltip: list[alt.Tooltip]
) -> list[alt.Chart]:
    axis = _value_axis(measure, title)
    widest = f"100.0% of {rows['total'].max():,}" if measure.is_rate else max(rows["text"], key=len)
    axis["scale"]["range"] = [0, {"expr": f"max(width - {12 + 6.5 * len(widest)}, 40)"}]
    shown = "datum.text + ' of ' + format(datum.total, ',')" if measure.is_rate else "datum.text"
    base = alt.Chart().encode(y=style.names_axis("group", rows), opacity=style.faint_if_few(), tooltip=tooltip)
    points = base.mark_circle(size=110, color=measure.colour)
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
    title = rate_title and ("Mean weight of a call" if measure.name == "weight" else measure.label)
    return {"title": title, "axis": {"tickCount": 5}, "scale": {"zero": False}}


def _tooltip(measure: Measure, group: dict[str, str]) -> list[alt.Tooltip]:
    return style.tooltips(**group, text=measure.label, interval="95% interval", basis="Calls")
