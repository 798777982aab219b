"""An agent's dispute of a verdict: the form, and what reviewers and the agent see of it afterwards."""

from collections.abc import Sequence
from typing import get_args

import streamlit as st
from markupsafe import Markup

from auditors import labels
from auditors.card import Card
from auditors.labels import Label
from auditors.output.verdicts import apology_shown
from auditors.store import Dispute, Review, Store
from auditors.store.disputes import Auditor
from dashboard.access import reviewer
from dashboard.components.clock import moment_text
from dashboard.components.errors import boundary
from dashboard.components.markup import chip, div, dotted
from dashboard.components.unsent import asking_before_leaving

OUTCOMES = {
    "open": Label("Disputed", "The agent disputes a verdict, and no reviewer has answered yet.", labels.AMBER, "?"),
    "changed": Label("Dispute upheld", "A reviewer changed the disputed verdict.", labels.BLUE, "✓"),
    "kept": Label("Dispute declined", "A reviewer kept the disputed verdict.", labels.GREY, "□"),
}


def dispute_list(card: Card, disputes: Sequence[Dispute]) -> None:
    if disputes:
        st.html(div("reviews disputes", *(_entry(card, dispute) for dispute in disputes)))


def dispute_form(store: Store, key: int, card: Card, review: Review | None, disputes: Sequence[Dispute]) -> None:
    """Offers each verdict that is not waiting for a reviewer already."""
    waiting = {dispute.auditor for dispute in disputes if dispute.outcome == "open"}
    verdicts = {
        auditor: f"{auditor.capitalize()}: {_verdict_text(card, verdict)}"
        for auditor in get_args(Auditor)
        if auditor not in waiting and (verdict := getattr(review, auditor, None) or getattr(card, auditor).verdict)
    }
    if card.not_graded or not verdicts:
        return
    form = f"{key} {len(disputes)}"  # a new one after each dispute, so that a refused reason stays in its box

    @boundary()
    def send() -> None:
        if not (auditor := st.session_state[f"disputed {form}"]):
            st.toast("Choose the verdict that is wrong.", icon=":material/error:")
        elif len(store.disputes_of(key)) == len(disputes):  # else this is a double click's second half
            store.dispute(key, auditor, st.session_state[f"reason {form}"], by=reviewer())
            st.toast("Sent to the reviewers. Their answer will be on this card.", icon=":material/check:")

    with st.form(f"dispute {form}", border=False):
        st.radio("Is a verdict wrong?", list(verdicts), None, verdicts.__getitem__, key=f"disputed {form}")
        with asking_before_leaving():
            st.text_area("Why?", key=f"reason {form}", height=68)
        st.form_submit_button("Dispute it", key=f"send_dispute {form}", on_click=send)


def _entry(card: Card, dispute: Dispute) -> Markup:
    verdict = f"{dispute.auditor.capitalize()}: {_verdict_text(card, dispute.verdict)}"
    change = f" → {_verdict_text(card, dispute.settled_as)}" if dispute.outcome == "changed" else ""
    return div(
        "review",
        chip(OUTCOMES[dispute.outcome], classes="bare"),
        dotted([dispute.by, moment_text(dispute.disputed_at)]),
        div("", verdict, change),
        div("users-text review-note", dispute.reason),
    )


def _verdict_text(card: Card, verdict: str | None) -> str:
    return labels.text_of(apology_shown(card, verdict))
