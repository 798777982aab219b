"""Agreeing with a call's verdicts or overriding them, and what earlier reviewers said."""

from collections.abc import Callable
from functools import partial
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


def review_panel(store: Store, key: int, card: Card, review: Review | None, move_on: Callable[[], None]) -> None:
    """The form, which starts from the newest review. `move_on` leads to the next call."""
    # Whatever the form starts from is in its keys, so that one call's choices never pass to another.
    form = f"{store.location} {key} {card.politeness.verdict} {card.apology.verdict} {review and review.reviewed_at}"
    with st.card("Your review", height="content", key="review"):
        overrides = {} if card.not_graded else _verdict_pickers(card, review, form)
        st.text_area("Note", review.note if review else "", key=f"note {form}", height=68, placeholder="Optional")

        @boundary()
        def save(then: Callable[[], None] | None) -> None:
            chosen: dict[str, Any] = {auditor: st.session_state[f"{auditor} {form}"] for auditor in overrides}
            changed = {auditor: verdict for auditor, verdict in chosen.items() if verdict != _machine(card, auditor)}
            saved = store.review(key, **changed, note=st.session_state[f"note {form}"], reviewer=reviewer())
            st.toast("Override saved." if saved.overridden else "Review saved.", icon=":material/check:")
            if then:
                then()

        verb = "Save" if card.not_graded else "Override" if any(overrides.values()) else "Agree"
        with st.container(horizontal=True, gap="xsmall"):
            st.button(f"{verb} and next", key="save_and_next", on_click=save, args=[move_on], type="primary")
            st.button(verb, key="save_review", on_click=save, args=[None])
        if review:
            _history(store, key)


def _machine(card: Card, auditor: str) -> str:
    return card.politeness.verdict if auditor == "politeness" else card.apology.verdict or "unclear"


def _verdict_pickers(card: Card, review: Review | None, form: str) -> dict[str, bool]:
    """For each auditor, whether the verdict now picked differs from the machine's."""

    def text(machine: str, verdict: str) -> str:
        label = LABELS[apology_shown(card, verdict)]
        return f"{label.symbol} {label.text}{' (as graded)' if verdict == machine else ''}"

    overrides = {}
    for auditor, verdicts in (("politeness", labels.POLITENESS), ("apology", labels.APOLOGY)):
        machine = _machine(card, auditor)
        options = list(dict.fromkeys([*verdicts, machine]))
        picked = st.selectbox(
            f"{auditor.capitalize()} verdict",
            options,
            options.index(getattr(review, auditor, None) or machine),
            partial(text, machine),
            key=f"{auditor} {form}",
            filter_mode=None,
        )
        overrides[auditor] = picked != machine
    return overrides


def _history(store: Store, key: int) -> None:
    history = store.review_history(key)
    st.html(div("reviews", *map(_entry, history[:_EARLIER_SHOWN])))
    with st.popover("Withdraw", type="tertiary", icon=":material/undo:", size="small"):
        st.caption(f"This deletes this call's {labels.counted(len(history), 'review')}, notes included.")
        st.button("Delete the reviews", key="withdraw", on_click=boundary()(partial(store.withdraw_reviews, key)))


def _entry(review: Review) -> Markup:
    verdicts = ((review.machine_politeness, review.politeness), (review.machine_apology, review.apology))
    return div(
        "review",
        chip(LABELS["overridden" if review.overridden else "agreed"], classes="bare"),
        dotted([review.reviewer, moment_text(review.reviewed_at)]),
        *(div("", f"{labels.text_of(machine)} → {labels.text_of(own)}") for machine, own in verdicts if own),
        review.note and div("users-text review-note", review.note),
    )
