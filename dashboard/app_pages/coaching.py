"""Which sentences do most harm, what should be said instead, and which goal text fixes it?"""

import streamlit as st

from dashboard.components.coaching.drafts import draft_panel
from dashboard.components.coaching.goal import goal_panel
from dashboard.components.coaching.habits import habit_panels
from dashboard.components.page import open_page

view = open_page("Coaching", "Which sentences do most harm, and what should be said instead?", report=True)

habits, goal, draft = st.tabs(["What to say instead", "Goal for the agent", "Try a script or reply"])
with habits:
    habit_panels(view)
with goal:
    goal_panel(view)
with draft:
    draft_panel(view)
