"""How do our agents ask for things?"""

import streamlit as st

from dashboard.components.measure.figures import figures
from dashboard.components.measure.panels import charts_heading, measure_panel, panel_grid, scores_panel, tally_panel
from dashboard.components.page import open_chart_page

calls = open_chart_page("Politeness", "How do our agents ask for things?").calls

figures(
    calls,
    ["bald", "condescension"],
    counts={"BALD_REQUESTS_DETECTED": "Calls with many bare orders", "instruction": "Calls with an instruction"},
)

charts_heading("Bare orders", calls)
with panel_grid():
    tally_panel(calls, "politeness", "campaign", "A bare order has nothing to soften it: “Spell your name.”")
    measure_panel(calls, "bald", "time", "Shares come with their 95% interval.", otherwise="campaign")

st.header("How requests are worded", anchor=False)
tally_panel(calls, "strategies", "campaign", "Calls in which at least one request is softened in this way.")
with panel_grid():
    tally_panel(calls, "forms", "all", "Calls with at least one request of each form.")
    measure_panel(calls, "condescension", "campaign", "Calling the customer “dear”, “honey” or the like.")
    scores_panel(calls, "politeness")
