"""The controls above the list of calls. What they set lives in the URL."""

from functools import partial

import streamlit as st

from auditors import analytics
from auditors.analytics import FACETS, ORDERS, Filters, Order
from auditors.store import Store
from auditors.text.masking import mask
from dashboard.components.address import set_filters
from dashboard.components.calls.sections import QUEUE, awaits_review, without_queue
from dashboard.components.downloads import list_downloads
from dashboard.components.errors import boundary
from dashboard.components.markup import element
from dashboard.components.navigation import link
from dashboard.components.view import View
from dashboard.components.widgets import mirroring

_MOST_OF_ONE_ID = 5
_LONGEST_SEARCH = 200  # characters, which keeps it within the store's limit on words


def list_order(filters: Filters) -> Order:
    """The order that the URL names, else the one that suits the list."""
    usual: Order = "queue" if awaits_review(filters) else "worst"
    return next((order for order in ORDERS if order == st.query_params.get("order")), usual)


def finder(view: View, order: Order) -> None:
    """Search by words, find by what was graded, sort and download."""
    filters = view.filters
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.text_input(
            "Search the transcripts",
            max_chars=_LONGEST_SEARCH,
            type="search",
            placeholder='Search for words, "a phrase" or a call id',
            label_visibility="collapsed",
            **mirroring("words", filters.words, partial(_search, view.store, filters)),
        )
        with st.popover("Find by", icon=":material/filter_list:", key="find_by"), st.grid(3, min_column_width=180):
            failures = [analytics.check_condition("failed", check.name) for check in view.data.settings.checks]
            for name, facet in FACETS.items():
                if name != "check":
                    _facet_picker(name, facet.names, filters)
                elif failures:
                    _facet_picker(name, (*facet.names, *failures), filters)
        orders = [name for name in ORDERS if name != "queue" or order == name or QUEUE in filters.having]
        st.selectbox(
            "Order",
            orders,
            format_func=ORDERS.__getitem__,
            label_visibility="collapsed",
            filter_mode=None,
            width=280 if order == "queue" else 180,
            **mirroring("list_order", order, lambda picked: set_filters(filters, order=picked)),
        )
        list_downloads(view, order)
    searched, keys = st.session_state.get("calls_by_id", (None, []))
    if searched == (view.store.location, filters.words):
        for key in keys:
            link("calls", "Open the call that has this id", filters.replace(words=""), icon=":material/call:", call=key)


def narrowing_chips(filters: Filters) -> None:
    """Whatever narrows the list beyond the filter bar, each with a button that removes it."""
    scope = filters.scope()
    parts = [
        (text, rest)
        for text, rest in filters.restrictions()
        if rest != without_queue(filters) and rest.scope() == scope
    ]
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        for position, (text, rest) in enumerate(parts):
            with st.container(
                horizontal=True,
                wrap=False,
                gap="xxsmall",
                vertical_alignment="center",
                width="content",
                key=f"narrowing_{position}",
            ):
                st.html(element("span", "users-text", text), width="content")
                st.button(
                    "Remove",
                    key=f"remove_{position}",
                    on_click=_apply,
                    args=[rest],
                    type="tertiary",
                    icon=":material/close:",
                    size="small",
                )
        if len(parts) > 1:
            cleared = scope.having_also(QUEUE) if QUEUE in filters.having else scope
            st.button("Clear all", on_click=_apply, args=[cleared], type="tertiary", size="small")


@boundary()
def _search(store: Store, filters: Filters, typed: str) -> None:
    typed = typed.strip()
    words = mask(typed)  # as the transcripts are, so that no phone number reaches the URL
    if words != typed and len(store.keys_by_id_part(typed)):
        words = typed  # these digits are on show already
    filters = filters.replace(words=words)
    keys = store.keys_of([typed])[:_MOST_OF_ONE_ID].tolist()
    st.session_state.calls_by_id = ((store.location, filters.words), keys)
    _apply(filters)


def _facet_picker(name: str, offered: tuple[str, ...], filters: Filters) -> None:
    facet = FACETS[name]
    st.multiselect(
        facet.title,
        dict.fromkeys((*offered, *filters.chosen(name))),  # a link may name a check that is gone
        format_func=analytics.condition_text,
        placeholder="Any of…" if facet.exclusive else "All of…",
        select_all=False,
        **mirroring(f"facet_{name}", filters.chosen(name), lambda picked: _apply(filters.choose(name, picked))),
    )


def _apply(filters: Filters) -> None:
    set_filters(filters, order=st.query_params.get("order"), show=st.query_params.get("show"))
