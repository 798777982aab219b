"""How do our agents recover when someone complains?"""

import streamlit as st

from auditors import analytics
from dashboard.components.measure.figures import figures
from dashboard.components.measure.panels import charts_heading, panel, panel_grid, scores_panel, tally_panel
from dashboard.components.page import open_chart_page

calls = open_chart_page("Apologies", "How do our agents recover when someone complains?").calls

figures(calls, ["complaint", "unaddressed", "non_apology", "effective"])

charts_heading("Answers to complaints", calls)
with panel_grid():
    panel(analytics.tally(calls, "funnel"), calls.filters, "funnel", "Each step is part of the one above it.")
    tally_panel(calls, "complaints", "all", "Every graded call. The other charts count complaints to answer.")
    tally_panel(calls, "answers", "campaign", "Calls with a complaint only.")
    tally_panel(calls, "answers", "time", "Calls with a complaint only.")

st.header("What the apologies hold", anchor=False)
with panel_grid():
    tally_panel(calls, "components", "all", "An effective apology owns the fault, and repairs or explains.")
    tally_panel(calls, "typologies", "campaign", "Rote, explaining, or naming the customer's feelings.")
    scores_panel(calls, "apology")
