"""One page of the list of calls. Each row opens its card."""

import streamlit as st

from auditors import analytics
from auditors.analytics import Order
from auditors.labels import GREY, Label, counted
from dashboard.components.address import number_in_url, set_filters
from dashboard.components.calls.dealing import with_colleagues
from dashboard.components.calls.disputes import OUTCOMES
from dashboard.components.calls.rows import call_row, quote
from dashboard.components.calls.sections import QUEUE, TODAY, without_queue
from dashboard.components.markup import div, strong
from dashboard.components.navigation import link
from dashboard.components.page import nothing_matches
from dashboard.components.view import View
from dashboard.components.widgets import pager
from dashboard.roles import may

PAGE_SIZE = 20
_TAKEN = Label("With a colleague", "Someone else has this call open.", GREY)


def call_list(view: View, order: Order) -> None:
    """The page of the list that the URL names."""
    page = analytics.page_of(view.calls, number_in_url("p") or 1, PAGE_SIZE, order)
    if not page.total:
        _nothing_found(view)
        return
    asked_order = st.query_params.get("order")
    cards = view.store.cards_by_key(page.keys)
    # A list of one agent's faults quotes that agent, also where a colleague had the same fault first.
    quoted = view.calls.cards(page.keys) if view.filters.having or view.filters.finding else cards
    reviews = {key: view.store.review_of(key) for key in page.reviewed}
    taken = with_colleagues(view.store) if may("review") else set()
    with st.container(gap=None, key="call_list"):
        shown = f": {page.first:,} to {page.first + len(page.keys) - 1:,}" if page.pages > 1 else ""
        st.html(div("list-count", strong(counted(page.total)), shown))
        for key in (key for key in page.keys if key in cards and key in quoted):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"call_row_{key}"):
                flags = [flag for flag, keys in ((OUTCOMES["open"], page.disputed), (_TAKEN, taken)) if key in keys]
                review = reviews.get(key)
                said = quote(quoted[key], review, view.calls, order)
                st.html(call_row(cards[key], review, view.calls, said, flags=flags, today=key in page.today))
                link("calls", "Open", view.filters, call=key, order=asked_order)
    pager("page", page.number, page.pages, lambda number: set_filters(view.filters, order=asked_order, p=number))


def _nothing_found(view: View) -> None:
    if QUEUE in view.filters.having and len(view.data.select(without_queue(view.filters))):
        with st.container(border=True):
            st.subheader("Nothing is waiting for review", anchor=False)
            st.caption("Every call here with a fault, an urgent signal or a possible complaint has been reviewed.")
    elif view.filters == view.filters.scope().having_also(TODAY):
        with st.container(border=True):
            st.subheader("No call here needs someone today", anchor=False)
            st.caption("Any abuse and urgent signals that were found have been reviewed. A signal can be missed.")
    else:
        on_searching = "A search finds whole words and parts of ids, but no masked number or address."
        nothing_matches(on_searching if view.filters.words else "")
