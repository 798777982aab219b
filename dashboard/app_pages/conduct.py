"""Was anyone abused, who must be acted on today, and are our own checks met?"""

import streamlit as st

from auditors import analytics, labels
from auditors.analytics.wording import TRUST
from dashboard.components.measure.checks import checks_section
from dashboard.components.measure.figures import figures
from dashboard.components.measure.panels import charts_heading, panel_grid, scores_panel, tally_panel
from dashboard.components.navigation import link
from dashboard.components.page import open_chart_page

calls = open_chart_page("Conduct", "Was anyone abused, and who must be acted on today?", today=True).calls

figures(calls, [name for name in ("abusive", "rude", "failed_check") if name in analytics.shown_measures(calls)])

charts_heading("What agents said", calls)
with panel_grid():
    tally_panel(calls, "conduct", "campaign", "Abusive is an insult or a threat. Rude is blame or a brush-off.")
    tally_panel(calls, "conduct", "time", "Abusive is an insult or a threat. Rude is blame or a brush-off.")
    if calls.count("|".join(labels.MISCONDUCT)):
        tally_panel(calls, "misconduct", "campaign", "A call can hold several kinds.")
        tally_panel(calls, "misconduct", "time", "A call can hold several kinds.")
    scores_panel(calls, "conduct")

signalled = "|".join(labels.SIGNALS)
with st.container(gap=None):
    st.header("What customers said", anchor=False)
    st.caption(TRUST["signals"])
if count := calls.count(signalled, "not_graded"):
    unrated = calls.filters.having_also(signalled, "not_graded")
    link("calls", f"In no chart: {labels.counted(count)} with a signal and no grade", unrated)
if calls.count(signalled, "graded"):
    with panel_grid():
        tally_panel(calls, "signals", "campaign", "What someone must act on, reviewed or not.")
        tally_panel(calls, "signals", "time", "What someone must act on, reviewed or not.")
else:
    st.markdown("No signal was found in the graded calls.")

checks_section(calls)
