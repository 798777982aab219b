"""The call that the URL names: its card, its review, and the way to its neighbours in the list."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from auditors import analytics
from auditors.analytics import Filters, Neighbours, Order
from auditors.card import Card
from auditors.labels import counted
from auditors.store import NoSuchCall
from dashboard.components.address import number_in_url, set_filters
from dashboard.components.calls.dealing import deal, hold, release
from dashboard.components.calls.listing import PAGE_SIZE
from dashboard.components.calls.review import close_form, readers_panel, review_panel
from dashboard.components.calls.sections import QUEUE, awaits_review
from dashboard.components.card.layout import show_card
from dashboard.components.card.speakers import with_shown_names
from dashboard.components.downloads import stored_card_downloads
from dashboard.components.errors import boundary
from dashboard.components.markup import note
from dashboard.components.navigation import link
from dashboard.components.view import View
from dashboard.roles import may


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
    ranks = st.session_state.setdefault("walks", {}).setdefault((view.store.location, order), {})
    near = analytics.neighbours(view.calls, key, order, ranks)
    later = view.later()

    @boundary()
    def move_on() -> None:
        """Past the last call of the list, the list itself comes next."""
        now, following = later(), near.next
        if may("review") and awaits_review(now.filters):  # colleagues have worked on since this page was drawn
            following = deal(now.calls, lambda free: analytics.neighbours(free, key, order, ranks).next)
        set_filters(now.filters, call=following, order=st.query_params.get("order"))

    taken = may("review") and not hold(view.store, key)
    _toolbar(view, key, card, near, move_on)
    review = view.store.review_of(key)
    disputes = view.store.disputes_of(key)
    aside = None
    if may("review"):
        aside = partial(review_panel, view.store, key, card, review, disputes, move_on, taken=taken)
    elif review or disputes or (may("dispute") and not card.not_graded):
        aside = partial(readers_panel, view.store, key, card, review, disputes)
    show_card(
        with_shown_names(card, view.data.roster),
        view.grader,
        key="call",
        on_swap=partial(view.store.swap, [key]) if may("review") else None,
        review=review,
        words=view.filters.words,
        aside=aside,
    )


def close_call() -> None:
    """With no call open, the last one is free for colleagues, and the next walk finds each list as it now is."""
    release()
    close_form()
    st.session_state.pop("walks", None)


def _toolbar(view: View, key: int, card: Card, near: Neighbours, move_on: Callable[[], None]) -> None:
    order = st.query_params.get("order")
    page = (near.position - 1) // PAGE_SIZE + 1 if near.position and near.position > PAGE_SIZE else None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="call_toolbar"):
        link("calls", "Back to the list", view.filters, icon=":material/arrow_back:", order=order, p=page)
        st.html(note(_place_text(near, view.filters)))
        with st.container(horizontal=True, gap="xsmall", width="content"):
            back = partial(set_filters, view.filters, call=near.previous, order=order)
            steps = (("Previous", near.previous, back, "left"), ("Next", near.next, move_on, "right"))
            for label, neighbour, step, side in steps:
                st.button(
                    label,
                    key=label.lower(),
                    on_click=step,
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
