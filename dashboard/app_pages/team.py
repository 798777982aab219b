"""How is each agent or team doing against the floor and the target, and did coaching work?"""

import streamlit as st

from auditors.analytics import CAUTION
from dashboard.components.page import open_chart_page
from dashboard.components.team.notes import notes_panel
from dashboard.components.team.one_agent import agent_view
from dashboard.components.team.table import TABLE_PARAMS, scorecard_panel
from dashboard.roles import may

if may("see_all"):
    view = open_chart_page("Team", "How is everyone doing, and did coaching work?", keep=TABLE_PARAMS)
    if len(view.filters.agents) == 1 and view.filters.agents[0]:
        agent_view(view, view.data.agent_name(view.filters.agents[0]))
    else:
        scorecard_panel(view)
        notes_panel(view)
else:
    view = open_chart_page("My scorecard", "How your calls went, and what to try next.")
    agent_view(view, view.own_agent or "")
st.caption(CAUTION)
