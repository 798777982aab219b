"""A script or a draft reply, graded before it ships."""

import streamlit as st

from auditors.coaching.drafts import STOCK_COMPLAINT, grade_reply, grade_script
from auditors.labels import NEXT_STEPS
from dashboard.components.card.layout import conversation_and_fix, disclaimer
from dashboard.components.card.lead import lead_panel
from dashboard.components.card.verdicts import verdict_panels
from dashboard.components.errors import boundary
from dashboard.components.view import View
from dashboard.components.widgets import switch

_SCRIPT, _REPLY = "A script", "A reply to a complaint"
# Nobody has heard a draft yet, so its next step is to mend the wording.
_REASONS_BY_STEP = {
    "Never say this. Take out what is marked": ["ABUSIVE", "RUDE"],
    "Reword it so that it passes the team's checks": ["failed_check"],
    "Mend the apology": ["PARTIAL_APOLOGY", "NON_APOLOGY", "GRIEVANCE_UNADDRESSED"],
    "Reword the bare orders": ["MIXED", "BALD_REQUESTS_DETECTED"],
}
_STEPS = NEXT_STEPS | {
    reason: NEXT_STEPS[reasons[0]]._replace(text=step)
    for step, reasons in _REASONS_BY_STEP.items()
    for reason in reasons
}


@boundary()
def draft_panel(view: View) -> None:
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
    grader, campaigns = view.grader, view.filters.campaigns
    campaign = campaigns[0] if len(campaigns) == 1 else None
    if kind == _SCRIPT:
        card = grade_script(text, grader, campaign).card
    else:
        card = grade_reply(text, complaint, grader, campaign).card
    differs_by_campaign = grader.settings.campaign_phrases or any(each.campaigns for each in grader.settings.checks)
    if campaign is None and differs_by_campaign:
        st.caption("Some checks or phrases are for certain campaigns only. Choose one campaign above to apply its own.")
    if kind == _REPLY and card.turns and card.turns[0].text.startswith(STOCK_COMPLAINT):
        st.caption("No clear complaint was given, so a stock one stands before your reply.")
    lead_panel(card, steps=_STEPS)
    verdict_panels(card)
    conversation_and_fix(card, grader, "draft")
    disclaimer(card)
