"""One page of the list of calls. Each row quotes what most needs a look, and opens its card."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from auditors import analytics, labels
from auditors.analytics import Filters, Order
from auditors.annotation import telling_note
from auditors.card import Card
from auditors.labels import LABELS, counted
from auditors.store import Review
from dashboard.components.address import set_filters
from dashboard.components.call_finder import QUEUE, without_queue
from dashboard.components.clock import moment_text
from dashboard.components.conversation import highlighted, search_highlights
from dashboard.components.markup import chip, div, dotted, element
from dashboard.components.navigation import link
from dashboard.components.scrolling import scroll_up_on_reaching
from dashboard.components.verdicts import apology_shown
from dashboard.components.view import View

PAGE_SIZE = 20
_LONGEST_QUOTE = 220  # characters
_LEAD_IN = 60  # characters before a word that was searched for


def queue_heading(view: View, order: Order) -> None:
    """What the queue holds, and the way into it."""
    if not (first := analytics.page_of(view.calls, size=1, order=order).keys):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        start = partial(set_filters, view.filters, call=first[0], order=st.query_params.get("order"))
        st.button("Start reviewing", on_click=start, type="primary", icon=":material/rate_review:")
        st.caption("Calls with a fault or a possible complaint, and no review yet.", width="content")
        if 0 < (possible := view.calls.count("possible_grievance")) < len(view.calls):
            doubtful = view.filters.having_also("possible_grievance")
            link("calls", f"Only the {possible:,} with a possible complaint", doubtful)


def call_list(view: View, order: Order) -> None:
    """The page of the list that the URL names."""
    page = analytics.page_of(view.calls, number_in_url("p") or 1, PAGE_SIZE, order)
    if not page.total:
        _nothing_found(view)
        return
    asked_order = st.query_params.get("order")
    cards = view.store.cards_by_key(page.keys)
    reviewed = analytics.call_rows(view.calls, page.keys).dropna(subset="review")["key"]
    reviews = {key: view.store.review_of(key) for key in reviewed.tolist()}
    with st.container(gap=None, key="call_list"):
        shown = f": {page.first:,} to {page.first + len(page.keys) - 1:,}" if page.pages > 1 else ""
        st.html(div("list-count", element("strong", "", counted(page.total)), shown))
        for key in filter(cards.__contains__, page.keys):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"call_row_{key}"):
                st.html(_row(cards[key], reviews.get(key), view.filters, order))
                link("calls", "Open", view.filters, call=key, order=asked_order)
    if page.pages > 1:
        pager = f"page_{page.number}_of_{page.pages}"  # a new widget for each page, so that the URL alone decides
        st.pagination(
            page.pages,
            default=page.number,
            key=pager,
            on_change=lambda: set_filters(view.filters, order=asked_order, p=st.session_state[pager]),
        )


def start_at_the_top() -> None:
    """Scroll up on reaching another call or page of the list."""
    scroll_up_on_reaching(f"{number_in_url('call')} {number_in_url('p')}")


def number_in_url(name: str) -> int | None:
    """A URL parameter that holds a key or a page's number."""
    text = st.query_params.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 19 else None


def _nothing_found(view: View) -> None:
    with st.container(border=True):
        if QUEUE in view.filters.having and len(view.data.select(without_queue(view.filters))):
            st.subheader("Nothing is waiting for review", anchor=False)
            st.caption("Every call here with a fault or a possible complaint has been reviewed.")
            return
        st.subheader("No calls match", anchor=False)
        hint = " A search finds whole words only, and no masked number or address." if view.filters.words else ""
        st.caption(f"Remove a filter, or widen the dates.{hint}")
        st.button("Clear the filters", on_click=st.query_params.clear, type="primary")


def _row(card: Card, review: Review | None, filters: Filters, order: Order) -> Markup:
    details = dotted([card.campaign, card.agent, moment_text(card.started_at), card.call_id])
    return div("call-row", div("words", _quote(card, filters, order), details), div("chips", *_chips(card, review)))


def _quote(card: Card, filters: Filters, order: Order) -> Markup:
    def quoted(turn_index: int, text: str) -> Markup:
        speaker = element("span", "note", f"{card.turns[turn_index].speaker.capitalize()}: ")
        text = text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE)
        return div("excerpt users-text", speaker, highlighted(text, search_highlights(text, filters.words)))

    for turn in card.turns if filters.words else ():
        if found := search_highlights(turn.text, filters.words):
            start = turn.text.rfind(" ", 0, max(found[0].start - _LEAD_IN, 0)) + 1
            return quoted(turn.index, "…" * bool(start) + turn.text[start:])
    conditions = [name for item in filters.having for name in item.split("|")]
    if note := telling_note(card, conditions + ["low_agent_turn"] * (order == "lowest_weight"), filters.finding):
        return quoted(note.turn_index, note.sentence)
    return quoted(0, card.turns[0].text) if card.turns else div("note", "This call holds no words.")


def _chips(card: Card, review: Review | None) -> list[Markup]:
    politeness = (review and review.politeness) or card.politeness.verdict
    apology = apology_shown(card, (review and review.apology) or card.apology.verdict)
    shown = [LABELS[card.not_graded]] if card.not_graded else [LABELS[politeness], LABELS[apology]]
    if card.apology.possible_grievances and apology == "NO_GRIEVANCE" and not review:
        shown[1] = analytics.CONDITIONS["possible_grievance"].label._replace(colour=labels.GREY, symbol="?")
    if card.sides in ("guessed", "doubted"):
        shown.append(LABELS[card.sides]._replace(colour=labels.GREY))
    if review:
        shown.append(LABELS["overridden" if review.overridden else "agreed"])
    return [chip(label) for label in shown]
