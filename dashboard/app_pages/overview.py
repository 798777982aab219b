"""How are we doing against the period before, and what got worse?"""

import streamlit as st

from auditors import analytics
from dashboard.components.calls.audit_results import true_rates_panel
from dashboard.components.measure.changes import changes_panel
from dashboard.components.measure.figures import headlines
from dashboard.components.measure.panels import charts_heading, panel_grid, tally_panel, trends_panel
from dashboard.components.page import open_chart_page
from dashboard.components.upload.connected import source_warning

source_warning()  # first, since the page ends early where no call matches
view = open_chart_page("Overview", "How are we doing, and what changed?", report=True, today=True)
calls = view.calls
overview = analytics.overview(calls)

with st.container(gap="xsmall"):
    periods = overview.periods
    st.markdown(f"**{periods.now_text}**, against {periods.before_text}" if periods else overview.period_text)
    headlines([overview.headlines[name] for name in ("bald", "unaddressed", "effective", "weight")], calls)
if periods:
    changes_panel(overview)

true_rates_panel(calls)
charts_heading("All the selected calls" if periods else "Verdicts", calls)
trends_panel(calls, "bald")
with panel_grid():
    tally_panel(calls, "politeness", "campaign", "Did the agent give bare orders?")
    tally_panel(calls, "politeness", "time", "Did the agent give bare orders?")
    tally_panel(calls, "answers", "campaign", "Calls with a complaint only.")
    tally_panel(calls, "answers", "time", "Calls with a complaint only.")
