"""Agreeing with a call's verdicts or overriding them, dismissing a signal, and what earlier reviewers said."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from markupsafe import Markup

from auditors import labels
from auditors.card import Card
from auditors.labels import LABELS
from auditors.store import Review, Store
from dashboard.access import reviewer
from dashboard.components.card.verdicts import apology_shown
from dashboard.components.clock import moment_text
from dashboard.components.errors import boundary
from dashboard.components.markup import chip, div, dotted

_EARLIER_SHOWN = 10
_VERDICTS = {"conduct": labels.CONDUCT, "politeness": labels.POLITENESS, "apology": labels.APOLOGY}
_OVERTAKEN = "Not saved: this call's review changed a moment ago. Look at it as it is now, then save again."


def review_panel(store: Store, key: int, card: Card, review: Review | None, move_on: Callable[[], None]) -> None:
    """The form, which starts from the newest review. `move_on` leads to the next call."""
    machine = _machine_verdicts(card)
    # Whatever the form starts from is in its keys, so that one call's choices never pass to another.
    form = f"{store.location} {key} {machine} {review and review.reviewed_at}"
    # A note that is being typed outlasts a colleague's review.
    note = f"note {store.location} {key} {st.session_state.get('reviews_changed', 0)}"
    with st.card("Your review", height="content", key="review"):
        picked = {auditor: _verdict_picker(card, review, auditor, f"{auditor} {form}") for auditor in machine}
        dismissals = [
            st.checkbox(
                f"Dismiss “{labels.text_of(kind)}”",
                review is not None and kind in review.dismissed,
                key=f"{kind} {form}",
                help="Tick it if the callee meant no such thing. Untick it and save to take that back.",
            )
            for kind in card.conduct.signal_kinds
        ]
        st.text_area("Note", review.note if review else "", key=note, height=68, placeholder="Optional")

        @boundary()
        def save(then: Callable[[], None] | None) -> None:
            if store.review_of(key) != review:  # or this could undo, unseen, a colleague's finding of abuse
                st.toast(_OVERTAKEN, icon=":material/group:", duration="long")
                return
            chosen: dict[str, Any] = {auditor: st.session_state[f"{auditor} {form}"] for auditor in machine}
            changed = {auditor: verdict for auditor, verdict in chosen.items() if verdict != machine[auditor]}
            dismissed = [kind for kind in card.conduct.signal_kinds if st.session_state[f"{kind} {form}"]]
            saved = store.review(key, **changed, dismissed=dismissed, note=st.session_state[note], reviewer=reviewer())
            _start_afresh()
            st.toast("Override saved." if saved.overridden else "Review saved.", icon=":material/check:")
            if then:
                then()

        verb = "Override" if picked != machine or any(dismissals) else "Agree" if machine else "Save"
        with st.container(horizontal=True, gap="xsmall"):
            st.button(f"{verb} and next", key="save_and_next", on_click=save, args=[move_on], type="primary")
            st.button(verb, key="save_review", on_click=save, args=[None])
        if review:
            _history(store, key)


def _start_afresh() -> None:
    st.session_state.reviews_changed = st.session_state.get("reviews_changed", 0) + 1


def _machine_verdicts(card: Card) -> dict[str, str]:
    return {} if card.not_graded else {auditor: getattr(card, auditor).verdict or "unclear" for auditor in _VERDICTS}


def _verdict_picker(card: Card, review: Review | None, auditor: str, key: str) -> str:
    machine = _machine_verdicts(card)[auditor]

    def text(verdict: str) -> str:
        label = LABELS[apology_shown(card, verdict)]
        return f"{label.symbol} {label.text}{' (as graded)' if verdict == machine else ''}"

    options = list(dict.fromkeys([*_VERDICTS[auditor], machine]))
    start = options.index(getattr(review, auditor, None) or machine)
    return st.selectbox(f"{auditor.capitalize()} verdict", options, start, text, key=key, filter_mode=None)


def _history(store: Store, key: int) -> None:
    @boundary()
    def withdraw() -> None:
        store.withdraw_reviews(key)
        _start_afresh()

    history = store.review_history(key)
    st.html(div("reviews", *map(_entry, history[:_EARLIER_SHOWN])))
    with st.popover("Withdraw", type="tertiary", icon=":material/undo:", size="small"):
        st.caption(f"This deletes this call's {labels.counted(len(history), 'review')}, notes included.")
        st.button("Delete the reviews", key="withdraw", on_click=withdraw)


def _entry(review: Review) -> Markup:
    verdicts = [(getattr(review, f"machine_{auditor}"), getattr(review, auditor)) for auditor in _VERDICTS]
    return div(
        "review",
        chip(LABELS["overridden" if review.overridden else "agreed"], classes="bare"),
        dotted([review.reviewer, moment_text(review.reviewed_at)]),
        *(div("", f"{labels.text_of(machine)} → {labels.text_of(own)}") for machine, own in verdicts if own),
        *(div("", f"Dismissed “{labels.text_of(kind)}”") for kind in review.dismissed),
        review.note and div("users-text review-note", review.note),
    )
