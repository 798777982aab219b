"""The sections of the Calls page. The review queue is the list under one more condition."""

import streamlit as st

from auditors import analytics
from auditors.analytics import Filters, Order
from dashboard.components.address import set_filters
from dashboard.components.calls.dealing import deal
from dashboard.components.errors import boundary
from dashboard.components.navigation import link
from dashboard.components.view import View
from dashboard.components.widgets import mirroring, switch
from dashboard.roles import may

QUEUE, TODAY = "to_review", "today"
AUDIT = "audit"
_OF_RESULTS = {"agreement": "Agreement", AUDIT: "Audit"}


def section_switch(view: View) -> str:
    """The choice of all calls, the review queue, the reviewers' agreement or the audit."""
    if not may("see_all"):
        return "calls"
    unqueued = without_queue(view.filters)
    waiting = view.data.select(unqueued).count(QUEUE)
    titles = {"calls": "All calls", "queue": f"Review queue ({waiting:,})", **_OF_RESULTS}
    section = "queue" if QUEUE in view.filters.having else "calls"
    section = next((name for name in _OF_RESULTS if name == st.query_params.get("show")), section)

    def show(chosen: str) -> None:
        filters = unqueued.having_also(QUEUE) if chosen == "queue" else unqueued
        set_filters(filters.scope() if chosen == AUDIT else filters, show=chosen if chosen in _OF_RESULTS else None)

    switch("Show", titles, **mirroring("section", section, show))
    return section


def awaits_review(filters: Filters) -> bool:
    """Whether a review takes a call off this list."""
    return not {QUEUE, TODAY, "disputed"}.isdisjoint(filters.having)


def without_queue(filters: Filters) -> Filters:
    return filters.replace(having=tuple(name for name in filters.having if name != QUEUE))


def queue_heading(view: View, order: Order) -> None:
    """What the queue holds, and the way into it."""
    if not len(view.calls):
        return
    later = view.later()

    @boundary()
    def start() -> None:
        now = later()
        first = deal(now.calls, lambda free: next(iter(analytics.page_of(free, size=1, order=order).keys), None))
        if first is not None:
            set_filters(now.filters, call=first, order=st.query_params.get("order"))
        elif len(now.calls):
            st.toast("Colleagues have all of these calls open.", icon=":material/group:")

    with st.container(horizontal=True, vertical_alignment="center"):
        if may("review"):
            st.button("Start reviewing", on_click=start, type="primary", icon=":material/rate_review:")
        st.caption("Faults, urgent signals, possible complaints and changed verdicts.", width="content")
        if (disputed := view.calls.count("disputed")) and "disputed" not in view.filters.having:
            link("calls", f"{disputed:,} disputed by an agent", view.filters.having_also("disputed"))
        if 0 < (possible := view.calls.count("possible_grievance")) < len(view.calls):
            doubtful = view.filters.having_also("possible_grievance")
            link("calls", f"Only the {possible:,} with a possible complaint", doubtful)
