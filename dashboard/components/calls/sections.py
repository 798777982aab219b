"""The three sections of the Calls page. The review queue is the list under one more condition."""

from functools import partial

import streamlit as st

from auditors import analytics
from auditors.analytics import Filters, Order
from dashboard.components.address import set_filters
from dashboard.components.navigation import link
from dashboard.components.view import View
from dashboard.components.widgets import mirroring, switch

QUEUE, TODAY = "to_review", "today"


def section_switch(view: View) -> str:
    """The choice of all calls, the review queue or the reviewers' agreement."""
    unqueued = without_queue(view.filters)
    waiting = view.data.select(unqueued).count(QUEUE)
    titles = {"calls": "All calls", "queue": f"Review queue ({waiting:,})", "agreement": "Agreement"}
    section = "queue" if QUEUE in view.filters.having else "calls"
    section = "agreement" if st.query_params.get("show") == "agreement" else section

    def show(chosen: str) -> None:
        filters = unqueued.having_also(QUEUE) if chosen == "queue" else unqueued
        set_filters(filters, show=chosen if chosen == "agreement" else None)

    switch("Show", titles, **mirroring("section", section, show))
    return section


def without_queue(filters: Filters) -> Filters:
    return filters.replace(having=tuple(name for name in filters.having if name != QUEUE))


def queue_heading(view: View, order: Order) -> None:
    """What the queue holds, and the way into it."""
    if not (first := analytics.page_of(view.calls, size=1, order=order).keys):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        start = partial(set_filters, view.filters, call=first[0], order=st.query_params.get("order"))
        st.button("Start reviewing", on_click=start, type="primary", icon=":material/rate_review:")
        st.caption("Faults, urgent signals and possible complaints that nobody has reviewed.", width="content")
        if 0 < (possible := view.calls.count("possible_grievance")) < len(view.calls):
            doubtful = view.filters.having_also("possible_grievance")
            link("calls", f"Only the {possible:,} with a possible complaint", doubtful)
