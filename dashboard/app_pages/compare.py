"""Is this campaign, agent, prompt version or period really different from that one?"""

import streamlit as st

from dashboard.components.compare.differences import comparison_tab
from dashboard.components.compare.outcomes import outcomes_tab
from dashboard.components.compare.sides import SIDE_PARAMS
from dashboard.components.page import open_chart_page

view = open_chart_page("Compare", "Is this one really different from that one?", keep=("by", "tz", *SIDE_PARAMS))

if not view.has("outcome"):
    comparison_tab(view)
    st.stop()

two, outcomes = st.tabs(["Side by side", "Outcomes"], key="tab", on_change="rerun", bind="query-params")
if two.open:
    with two:
        comparison_tab(view)
else:
    with outcomes:
        outcomes_tab(view.calls)
