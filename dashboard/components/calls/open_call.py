"""The call that the URL names: its card, its review, and the way to its neighbours in the list."""

from functools import partial

import streamlit as st

from auditors import analytics
from auditors.analytics import Filters, Neighbours, Order
from auditors.card import Card
from auditors.labels import counted
from auditors.store import NoSuchCall
from dashboard.components.address import number_in_url, set_filters
from dashboard.components.calls.listing import PAGE_SIZE
from dashboard.components.calls.review import review_panel
from dashboard.components.calls.sections import QUEUE
from dashboard.components.card.layout import show_card
from dashboard.components.downloads import stored_card_downloads
from dashboard.components.markup import note
from dashboard.components.navigation import link
from dashboard.components.view import View


def open_call(view: View, order: Order) -> None:
    """The card in place of the list."""
    key = number_in_url("call")
    try:
        card = None if key is None else view.store.card(key)
    except NoSuchCall:
        card = None
    if key is None or card is None:
        st.info("There is no such call. It may have been erased, or the link may be for another store.")
        link("calls", "Back to the list", view.filters, icon=":material/arrow_back:")
        return
    near = analytics.neighbours(view.calls, key, order)
    _toolbar(view, key, card, near)
    review = view.store.review_of(key)
    # Past the last call of the list, the list itself comes next.
    move_on = partial(set_filters, view.filters, call=near.next, order=st.query_params.get("order"))
    show_card(
        card,
        view.grader,
        key="call",
        on_swap=partial(view.store.swap, [key]),
        review=review,
        words=view.filters.words,
        aside=partial(review_panel, view.store, key, card, review, move_on),
    )


def _toolbar(view: View, key: int, card: Card, near: Neighbours) -> None:
    order = st.query_params.get("order")
    page = (near.position - 1) // PAGE_SIZE + 1 if near.position and near.position > PAGE_SIZE else None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="call_toolbar"):
        link("calls", "Back to the list", view.filters, icon=":material/arrow_back:", order=order, p=page)
        st.html(note(_place_text(near, view.filters)))
        with st.container(horizontal=True, gap="xsmall", width="content"):
            for label, neighbour, side in (("Previous", near.previous, "left"), ("Next", near.next, "right")):
                st.button(
                    label,
                    key=label.lower(),
                    on_click=partial(set_filters, view.filters, call=neighbour, order=order),
                    icon=f":material/chevron_{side}:",
                    icon_position="left" if side == "left" else "right",
                    disabled=neighbour is None,
                )
            stored_card_downloads(view.store, key, card)


def _place_text(near: Neighbours, filters: Filters) -> str:
    if near.position:
        return f"{near.position:,} of {near.total:,} · {filters.describe()}"
    if QUEUE in filters.having:
        return f"{counted(near.total)} left to review"
    return f"Not among the {counted(near.total)} listed · {filters.describe()}"
