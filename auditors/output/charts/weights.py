"""Charts of the politeness weight: its spread, and its four terms."""

from typing import Literal

import altair as alt

from auditors import labels
from auditors.analytics import MEASURES, ChartData, percent
from auditors.output.charts import style
from auditors.output.charts.counts import cells, labelled_bars


def neutral_line(channel: Literal["x", "y"], neutral: float | None) -> list[alt.Chart]:
    """A labelled line at the weight of a turn with no marker, if there is one such weight."""
    if neutral is None:
        return []
    once = alt.Chart().transform_aggregate(marks="count()").transform_calculate(neutral=repr(neutral))
    once = once.encode(alt.X("neutral:Q") if channel == "x" else alt.Y("neutral:Q"))
    label = f"Neutral {neutral:.3f}"
    place = {"x": 0, "dx": 4, "dy": -8, "align": "left"} if channel == "y" else {"y": 0, "dy": -8}
    return [once.mark_rule(color=style.INK, strokeDash=[4, 4]), once.mark_text(text=label, fontSize=11, **place)]


def histogram(data: ChartData, shares: bool) -> alt.LayerChart:
    """Calls by their weight."""
    rows = data.rows[data.rows["count"] > 0]
    rows = rows.assign(
        span=[f"{low:.3f} to {high:.3f}" for low, high in zip(rows["low"], rows["high"], strict=True)],
        share_text=[percent(share) for share in rows["share"]],
        basis=[f"{count:,} of {total:,}" for count, total in zip(rows["count"], rows["total"], strict=True)],
    )
    field, title = ("share:Q", "Share of calls") if shares else ("count:Q", "Calls")
    bar = alt.Chart().mark_rect(color=MEASURES["weight"].colour, stroke=style.SEAM, strokeWidth=0.5)
    bar = bar.encode(
        x=alt.X(
            "low:Q",
            title="Weight of the call: 0 is blunt, 1 very deferential",
            scale={"domain": [0, 1]},
            axis={"tickCount": 5, "grid": False},
        ),
        x2=alt.X2("high:Q"),
        y=alt.Y(field, title=title, axis=style.amount_axis(shares)),
        y2=alt.Y2Datum(0),
        tooltip=style.tooltips(span="Weight", share_text="Share", basis="Calls"),
    )
    return style.finished(rows, [style.clickable(bar), *neutral_line("x", data.neutral)], style.PLOT_HEIGHT)


def drivers(data: ChartData) -> alt.LayerChart:
    """The mean of each term in an agent turn: bars overall, else a grid."""
    rows = data.rows
    text = [f"{value:z.2f}" for value in rows["value"]]
    rows = rows.assign(
        amount=rows["value"],
        legend=rows["label"],
        text=text,
        short=text,
        colour=[labels.WEIGHT_TERMS[name].colour for name in rows["name"]],
        meaning=[labels.WEIGHT_TERMS[name].meaning for name in rows["name"]],
    )
    group = style.group_tooltip(data)
    tooltip = style.tooltips(
        **group, label="Term", text="Mean in an agent turn", count="Calls with any", meaning="Meaning"
    )
    if data.by == "all":
        return labelled_bars(rows, tooltip, "Mean in an agent turn", {"tickCount": 5})
    return cells(data, rows, tooltip)
