"""Goal text that mends what recurs in the selected calls, or one of the templates."""

import msgspec
import streamlit as st

from auditors.analytics.advice import goal_for
from auditors.coaching.goals import SCENARIOS, craft
from dashboard.components.card.fixes import copyable
from dashboard.components.markup import note
from dashboard.components.view import View
from dashboard.components.widgets import download_button, switch

_GOALS = {"own": "From these calls", "softened-requests": "Asking template", "apology-protocol": "Apology template"}


def goal_panel(view: View) -> None:
    """Goal text for CALL-E's `plan_call`, or for any voice agent's prompt."""
    chosen = switch("Goal", {name: _GOALS[name] for name in ("own", *SCENARIOS)}, key="goal_kind")
    goal = goal_for(view.calls) if chosen == "own" else craft(chosen)
    with st.card("Goal text", caption="For CALL-E's `plan_call`, or any voice agent's prompt.", key="goal") as card:
        with card.header_extras:
            download_button("JSON", lambda: msgspec.json.encode(goal), "goal.json", "application/json")
        if chosen == "own" and len(view.calls.names("campaign")) > 1:
            st.caption("This draws on several campaigns. Choose one above for a goal of its own.")
        copyable(goal.goal)
        st.html(note(" ".join(goal.notes)))
