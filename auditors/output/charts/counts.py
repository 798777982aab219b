"""Charts of counted calls: plain bars, stacked bars and a grid of cells."""

from itertools import pairwise
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from auditors import labels
from auditors.analytics import CONDITIONS, ChartData, Tally, percent
from auditors.analytics.wording import so_many
from auditors.labels import counted
from auditors.output.charts import style

_RARE = 0.1  # where no share is larger, whole percents would hide the differences


def bars(data: Tally, shares: bool) -> alt.LayerChart:
    """One labelled bar for each verdict, strategy or step."""
    rows = described(data, shares)
    rows["text"] = [
        f"{percent(share)} ({count:,})" if shares else f"{count:,} ({percent(share)})"
        for count, share in zip(rows["count"], rows["share"], strict=True)
    ]
    return labelled_bars(rows, _tooltip(data), _amount_title(data, shares), style.amount_axis(shares))


def labelled_bars(
    rows: pd.DataFrame, tooltip: list[alt.Tooltip], title: str, axis: dict[str, object]
) -> alt.LayerChart:
    """Bars of `amount`, named by `legend` and filled with `colour`. The `text` after a bar takes clicks too."""
    reach = [min(0.0, rows["amount"].min()), rows["amount"].max() or 1]
    scale = {"domain": reach, "range": [0, {"expr": "max(width - 90, 40)"}], "nice": False}
    base = alt.Chart().encode(y=style.names_axis("legend", rows), tooltip=tooltip)
    bar = base.mark_bar(cornerRadiusEnd=3, height={"band": 0.8}).encode(
        x=alt.X(field="amount", type="quantitative", title=title, scale=scale, axis=axis),
        color=alt.Color(field="colour", type="nominal", scale=None),
        opacity=style.faint_if_few(),
    )
    text = base.mark_text(cursor=style.CURSOR, align="left", dx=6).encode(x=alt.X("end:Q"), text=alt.Text("text:N"))
    rows = rows.assign(end=rows["amount"].clip(lower=0))
    return style.finished(rows, [style.clickable(bar), text], style.rows_height(len(rows)))


def stacks(data: Tally, shares: bool) -> alt.LayerChart:
    """A stack of verdicts for each group or period. Each segment carries its symbol, so colour is never alone."""
    rows = described(data, shares)
    rows["end"] = rows["amount"].fillna(0).groupby(rows["group"], sort=False).cumsum()
    rows["start"] = rows["end"] - rows["amount"].fillna(0)
    rows["middle"] = (rows["start"] + rows["end"]) / 2
    top = 1.0 if shares else float(rows["end"].max() or 1)
    rows["extent"] = rows["amount"].fillna(0) / top
    rows["ink"] = inks(rows)
    kinds = rows.drop_duplicates("name")
    colour = alt.Color(
        field="legend",
        type="nominal",
        scale={"domain": kinds["legend"].tolist(), "range": kinds["colour"].tolist()},
        legend={
            "title": None,
            "orient": "top",
            "symbolType": "square",
            "symbolOpacity": 1,
            "symbolStrokeWidth": 0,
            "columns": {"expr": f"clamp(floor((room - {40 if data.over_time else 150}) / 140), 1, 4)"},
        },
    )
    amount: dict[str, Any] = {
        "type": "quantitative",
        "title": _amount_title(data, shares),
        "axis": style.amount_axis(shares),
    }
    bar = alt.Chart().mark_bar(stroke=style.SEAM, strokeWidth=0.5)
    bar = bar.transform_filter("datum.count > 0").encode(
        color=colour, opacity=style.faint_if_few(), tooltip=_tooltip(data)
    )
    inside = alt.Chart().mark_text(fontSize=11, color={"expr": "datum.ink"}).encode(text=alt.Text("inside:N"))
    if data.over_time:
        periods = style.periods_axis(data)
        room = f"datum.extent * height > 13 && width > {12 * rows['group'].nunique()}"
        layers = [
            style.clickable(
                bar.encode(x=periods, y=alt.Y("start:Q", scale={"domain": [0, top]}, **amount), y2=alt.Y2("end:Q"))
            ),
            inside.transform_calculate(inside=f"{room} ? datum.symbol : ''").encode(x=periods, y=alt.Y("middle:Q")),
        ]
        return style.finished(rows, layers, style.PLOT_HEIGHT)
    names = style.names_axis("group", rows)
    rows["calls"] = [f"{total:,}" for total in rows["total"]]
    room_for_total = 12 + 7 * int(rows["calls"].str.len().max()) + 18
    scale = {"domain": [0, top], "range": [0, {"expr": f"width - {room_for_total}"}], "nice": False}
    fitted = (
        "datum.extent * width > 60 ? datum.symbol + ' ' + datum.short : datum.extent * width > 16 ? datum.symbol : ''"
    )
    totals = (
        alt.Chart()
        .mark_text(align="left", dx=6, fontSize=11)
        .transform_filter(alt.datum.name == kinds["name"].iloc[-1])
    )
    layers = [
        style.clickable(bar.encode(y=names, x=alt.X("start:Q", scale=scale, **amount), x2=alt.X2("end:Q"))),
        inside.transform_calculate(inside=fitted).encode(y=names, x=alt.X("middle:Q")),
        totals.transform_calculate(of="'of ' + datum.calls" if shares else "datum.calls").encode(
            y=names, x=alt.X("end:Q"), text=alt.Text("of:N")
        ),
    ]
    return style.finished(rows, layers, style.rows_height(rows["group"].nunique()))


def grid(data: Tally, shares: bool) -> alt.LayerChart:
    """A shaded, numbered cell for each group and kind, where a call can be of several kinds and bars cannot stack."""
    title = f"Percent of {data.population}" if shares else "Calls"
    rows = described(data, shares)
    if shares and rows["share"].max() < _RARE:
        rows["short"] = [percent(share) if share else "0" for share in rows["share"]]
    return cells(data, rows, _tooltip(data), data.colour, title)


def cells(
    data: ChartData,
    rows: pd.DataFrame,
    tooltip: list[alt.Tooltip],
    colour: str = labels.BLUE,
    title: str | None = None,
) -> alt.LayerChart:
    """Cells shaded by `amount` and labelled with `short`. Time runs across; any other groups run down."""
    rows = shaded(rows)
    down, across = ("label", "group") if data.over_time else ("group", "label")
    columns = rows[across].unique().tolist()
    closest = max((len(left + right) / 2 for left, right in pairwise(columns)), default=0)  # in letters
    slanted = f"room < {160 + len(columns) * min(6.4 * closest, 130):.0f}"
    heading = {
        "orient": "top",
        "ticks": False,
        "domain": False,
        "labelLimit": 130,
        "labelPadding": 6,
        "labelOverlap": False,
        "labelFlush": False,
        "labelAngle": {"expr": f"{slanted} ? -50 : 0"},
        "labelAlign": {"expr": f"{slanted} ? 'left' : 'center'"},
    }
    x = (
        style.periods_axis(data, title)
        if data.over_time
        else alt.X(field=across, type="nominal", title=title, scale={"domain": columns}, axis=heading)
    )
    base = alt.Chart().transform_filter("datum.total > 0").encode(x=x, y=style.names_axis(down, rows))
    cell = base.mark_rect(color=colour, fillOpacity={"expr": "datum.shade"}).encode(
        opacity=style.faint_if_few(),
        tooltip=tooltip,
    )
    # On a phone the percent signs give way, so that the digits stay large enough to read.
    full, bare = (len(columns) * int(texts.str.len().max()) for texts in (rows["short"], rows["short"].str.rstrip("%")))
    text = (
        base.mark_text(fontSize={"expr": f"width < {bare * 4.5} ? 0 : min(11, width / {bare} / 0.6)"})
        .transform_calculate(fitted=f"width < {full * 8} ? replace(datum.short, '%', '') : datum.short")
        .encode(text=alt.Text("fitted:N"), opacity=style.faint_if_few())
    )
    return style.finished(rows, [style.clickable(cell), text], style.rows_height(rows[down].nunique()))


def shaded(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with the opacity of each cell. It stops short of the full colour, so that the page's ink can be read."""
    depth = rows["amount"].abs()
    # A fluke of three calls must not set the scale.
    deepest = (depth if rows["too_few"].all() else depth[~rows["too_few"]]).max()
    return rows.assign(shade=0.06 + 0.62 * (depth / (deepest or 1)).clip(upper=1))


def inks(rows: pd.DataFrame) -> "pd.Series[str]":
    """The colour of the text on each mark."""
    return rows["colour"].map(style.ink_on).mask(rows["too_few"], style.INK)


def described(data: Tally, shares: bool) -> pd.DataFrame:
    """The rows, with what the marks and their tooltips show."""
    rows = data.rows
    amounts = rows["share" if shares else "count"]
    own_colours = data.exclusive and data.by != "outcome"
    looks = [CONDITIONS[name].label if own_colours else labels.Label("", "", data.colour) for name in rows["name"]]
    few = np.where(rows["too_few"], ": too few to go by", "")
    return rows.assign(
        amount=amounts,
        colour=[label.colour for label in looks],
        symbol=[label.symbol for label in looks],
        legend=[f"{label.symbol} {text}".strip() for label, text in zip(looks, rows["label"], strict=True)],
        short=[short_amount(amount, shares) for amount in amounts],
        share_text=[percent(share) for share in rows["share"]],
        basis=[
            f"{count:,} of {so_many(total, data.population)}{note}"
            for count, total, note in zip(rows["count"], rows["total"], few, strict=True)
        ],
        **({"uses": [counted(uses, "request") for uses in rows["requests"]]} if "requests" in rows else {}),
    )


def short_amount(amount: float, shares: bool) -> str:
    """A count, or a share in whole percent, to fit inside a mark."""
    if not shares:
        return f"{amount:,}"
    return "<1%" if 0 < amount < 0.01 else ">99%" if 0.99 < amount < 1 else f"{amount:.0%}"


def _tooltip(data: Tally) -> list[alt.Tooltip]:
    kind = {"label": "Outcome" if data.by == "outcome" else "Shows"}
    uses = {"uses": "Used in"} if "requests" in data.rows else {}
    return style.tooltips(**style.group_tooltip(data), **kind, share_text="Share", basis="Calls", **uses)


def _amount_title(data: Tally, shares: bool) -> str:
    if data.by == "all":
        return f"{'Share' if shares else 'Calls,'} of {so_many(data.rows['total'].iloc[0], data.population)}"
    return f"Share of {data.population}" if shares else "Calls"
