"""The dashboard's charts drawn without a browser, to check what they show."""

import altair as alt
import vl_convert

from auditors.analytics import ChartData
from auditors.output.charts import chart


def svg(data: ChartData, width: int) -> str:
    """The data's chart as an <svg> element in which all text is escaped."""
    drawn = chart(data)
    # Given a frame, Altair would use its global data transformer, which a dashboard in another thread may have set.
    drawn.data = alt.to_values(drawn.data)
    return vl_convert.vegalite_to_svg({**drawn.to_dict(), "width": width}, allowed_base_urls=[])
