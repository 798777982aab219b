"""Which sentences do most harm, what should be said instead, and which goal text fixes it?"""

import streamlit as st

from dashboard.components.coaching.drafts import draft_panel
from dashboard.components.coaching.goal import goal_panel
from dashboard.components.coaching.habits import habit_panels
from dashboard.components.page import open_page

view = open_page("Coaching", "Which sentences do most harm, and what should be said instead?", report=True)

parts = ["What to say instead", "Goal for the agent", "Try a script or reply"]
habits, goal, draft = st.tabs(parts, key="part", on_change="rerun", bind="query-params")
with habits:
    habit_panels(view)
if goal.open:  # it takes longer than the rest together
    with goal:
        goal_panel(view)
with draft:
    draft_panel(view)
