"""A script or a draft reply, graded before it ships."""

import streamlit as st

from auditors.coaching.drafts import STOCK_COMPLAINT, grade_reply, grade_script
from auditors.grader import Grader
from dashboard.components.card.layout import conversation_and_fix, disclaimer
from dashboard.components.card.verdicts import verdict_panels
from dashboard.components.errors import boundary
from dashboard.components.widgets import switch

_SCRIPT, _REPLY = "A script", "A reply to a complaint"


@boundary()
def draft_panel(grader: Grader) -> None:
    """The boxes to paste into, and the grade of what they hold."""
    kind = switch("Grade", [_SCRIPT, _REPLY], key="draft_kind")
    with st.form("draft", border=False):
        if kind == _SCRIPT:
            hint = "Every line is taken as the agent's, unless lines begin with “Agent:” and “Customer:”."
            text = st.text_area("Script", key="draft_script", height=150, placeholder=hint, persist_state="page")
        else:
            complaint = st.text_area("The complaint (optional)", key="draft_complaint", height=68, persist_state="page")
            text = st.text_area("Your reply", key="draft_reply", height=100, persist_state="page")
        with st.container(horizontal=True, vertical_alignment="center"):
            pressed = st.form_submit_button("Grade it", type="primary")
            st.caption("Nothing that you type here is stored.")
    if not text.strip() and not pressed:
        return
    card = (grade_script(text, grader) if kind == _SCRIPT else grade_reply(text, complaint, grader)).card
    if kind == _REPLY and card.turns and card.turns[0].text.startswith(STOCK_COMPLAINT):
        st.caption("No clear complaint was given, so a stock one stands before your reply.")
    verdict_panels(card)
    conversation_and_fix(card, grader, "draft")
    disclaimer(card)
