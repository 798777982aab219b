"""What all the charts share: the click, the axes, and colours that suit a light or a dark page."""

from typing import Any

import altair as alt
import pandas as pd

from auditors import labels
from auditors.analytics import ChartData, dimension_title

# Encodings are written as alt.X("a:Q") and never as a bare "a:Q", for which Altair searches its whole schema.

PICK = "pick"
PLOT_HEIGHT = 240
_FAINT = 0.45
CURSOR = alt.ExprRef("datum.drill == null ? 'default' : 'pointer'")

# These suit a light and a dark page alike, so a chart follows a change of theme without being drawn again.
INK = "currentColor"
SEAM = "rgba(255, 255, 255, 0.55)"  # between marks that touch
_GRID = "rgba(128, 134, 144, 0.22)"

# The width that the page offers. Axes and legends must not depend on `width`, which is what they leave over.
_ROOM = alt.VariableParameter(name="room", expr="width", react=False)


class _Layers(alt.LayerChart):
    """Checking a chart against the schema takes longer than counting a million calls, so it is left to the tests."""

    def __init__(self, **spec: Any) -> None:
        # LayerChart's own would copy every layer several times to lift out shared data and parameters. Ours have none.
        super(alt.LayerChart, self).__init__(**spec)

    def to_dict(self, validate: bool = False, **options: Any) -> dict[str, Any]:
        return super().to_dict(validate, **options)


def ink_on(colour: str) -> str:
    """The colour of text on a mark."""
    return "#FFFFFF" if colour in (labels.BLUE, labels.VERMILION, labels.GREY) else "#14171C"


def clickable(marks: alt.Chart) -> alt.Chart:
    """The marks, with the selection that hands a clicked one's `drill` to the page."""
    marks.mark.cursor = CURSOR
    return marks.add_params(alt.selection_point(name=PICK, fields=["drill"], toggle=False))


def faint_if_few() -> alt.OpacityValue:
    """The opacity of a mark, which is low if it rests on too few calls."""
    return alt.OpacityValue(1, condition={"test": "datum.too_few", "value": _FAINT})


def names_axis(field: str, rows: pd.DataFrame) -> alt.Y:
    """Names down the left side, in the rows' order, and cut shorter on a phone."""
    axis = {
        "ticks": False,
        "domain": False,
        "labelPadding": 8,
        "labelFlush": False,
        "labelLimit": {"expr": "clamp(room * 0.3, 125, 220)"},
    }
    return alt.Y(field=field, type="nominal", title=None, scale={"domain": rows[field].unique().tolist()}, axis=axis)


def periods_axis(data: ChartData, unit: str | None = None) -> alt.X:
    """Periods as labels and not as instants, so that the browser's time zone cannot shift them."""
    periods = data.rows["group"].unique().tolist()
    years = {period[-4:] for period in periods}
    axis: dict[str, Any] = {
        "labelAngle": 0,
        "labelFlush": False,
        "labelOverlap": "parity",
        "labelSeparation": 10,
        "ticks": False,
        "labelPadding": 6,
    }
    title = {"day": "Day", "week": "Week beginning", "month": "Month"}[data.by]
    if len(years) == 1:
        axis["labelExpr"] = "slice(datum.label, 0, -5)"
        title += f" ({years.pop()})"
    title = f"{unit}, by {title.lower()}" if unit else title
    return alt.X(field="group", type="ordinal", title=title, scale={"domain": periods}, axis=axis)


def amount_axis(is_share: bool) -> dict[str, Any]:
    """The ticks for shares, or for whole numbers of calls."""
    return {"format": "~%", "tickCount": 5} if is_share else {"format": ",d", "tickCount": 5, "tickMinStep": 1}


def tooltips(**titles: str) -> list[alt.Tooltip]:
    """A tooltip of these columns, under these titles."""
    return [alt.Tooltip(field=field, type="nominal", title=title) for field, title in titles.items()]


def group_tooltip(data: ChartData) -> dict[str, str]:
    """The tooltip's line for the campaign, agent, version or period, if the data has such."""
    titles = {"all": "", "week": "Week beginning", "outcome": "Verdict"}
    return {"group": title} if (title := titles.get(data.by, dimension_title(data.by))) else {}


def rows_height(rows: int) -> int:
    """The height of a plot of so many rows. A few are spread out, to stand well beside a plot over time."""
    return rows * min(max(PLOT_HEIGHT // max(rows, 1), 28), 40)


def finished(rows: pd.DataFrame, layers: list[alt.Chart], height: int) -> alt.LayerChart:
    """The layers over their rows, fitted to the width that the page gives them."""
    if "drill" in rows:  # a mark that counts no call leads nowhere
        rows = rows.assign(drill=rows["drill"].astype("string").where(rows["count"] > 0))
    text = {"labelColor": INK, "titleColor": INK, "labelFontSize": 12, "titleFontSize": 12}
    config = {
        "axis": {
            **text,
            "titleFontWeight": "normal",
            "labelSeparation": 6,
            "gridColor": _GRID,
            "domainColor": _GRID,
            "tickColor": _GRID,
        },
        "legend": text,
        "scale": {"rectBandPaddingInner": 0.05},
        "view": {"stroke": None},
        "text": {"color": INK, "fontSize": 12},
    }
    return _Layers(
        data=rows,
        layer=layers,
        params=[_ROOM],
        height=height,
        autosize={"type": "fit-x", "contains": "padding"},
        background="transparent",
        config=config,
    )
