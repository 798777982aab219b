"""Agreeing with a call's verdicts or overriding them, dismissing a signal, and what earlier reviewers said."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Lock
from typing import Any
from uuid import uuid4

import streamlit as st
from markupsafe import Markup

from auditors import labels
from auditors.card import Card, SignalKind
from auditors.labels import LABELS
from auditors.output.verdicts import apology_shown
from auditors.store import Dispute, Overtaken, Review, Seen, Store
from dashboard.access import reviewer
from dashboard.components.calls.disputes import dispute_form, dispute_list
from dashboard.components.calls.notes import Note, leaving_guard, note_box
from dashboard.components.clock import moment_text
from dashboard.components.errors import boundary
from dashboard.components.markup import chip, div, dotted, strong
from dashboard.roles import may

_EARLIER_SHOWN = 10
_VERDICTS = {"conduct": labels.CONDUCT, "politeness": labels.POLITENESS, "apology": labels.APOLOGY}


@dataclass
class _Form:
    """One call as it was put before a reviewer. A change to it makes a new form, whose widgets have keys of their own.

    So a click that was meant for one form never saves another.
    """

    place: tuple[str, int]
    seen: Seen
    overtaken: bool  # whether it replaces one that someone else's change put out of date
    id: str = field(default_factory=lambda: uuid4().hex)
    is_done: bool = False
    lock: Lock = field(default_factory=Lock)  # the clicks of a double click can run at once


def review_panel(
    store: Store,
    key: int,
    card: Card,
    review: Review | None,
    disputes: Sequence[Dispute],
    move_on: Callable[[], None],
    *,
    taken: bool,
) -> None:
    """The form, which starts from the newest review. `move_on` leads on, and `taken` says that a colleague is here."""
    waiting = sum(dispute.outcome == "open" for dispute in disputes)
    form, machine = _form_for(store, key, Seen(card, review, waiting)), _machine_verdicts(card)
    signals = card.conduct.signal_kinds
    with st.card("Your review", height="content", key="review"):
        notices = st.container(key="review_notices", gap="xsmall")  # always there, so the note keeps its place
        with st.container():
            picked = {auditor: _verdict_picker(card, review, auditor, f"{auditor} {form.id}") for auditor in machine}
            ticked = [kind for kind in signals if _dismissal(review, kind, f"{kind} {form.id}")]
        note = note_box(store, key, review.note if review and review.reviewer == reviewer() else "")

        @boundary()
        def save(then: Callable[[], None] | None) -> None:
            chosen: dict[str, Any] = {auditor: st.session_state[f"{auditor} {form.id}"] for auditor in machine}
            changed = {auditor: verdict for auditor, verdict in chosen.items() if verdict != machine[auditor]}
            dismissed = [kind for kind in signals if st.session_state[f"{kind} {form.id}"]]
            text, author = note.text, reviewer()
            write = partial(store.review, key, **changed, dismissed=dismissed, note=text, reviewer=author)
            if _once(form, write):
                note.finish()
                st.toast("Override saved." if changed or dismissed else "Review saved.", icon=":material/check:")
                if then:
                    then()

        if review and (undone := _undone(review, picked, ticked, signals)):
            whose = f"{review.reviewer}'s" if review.reviewer else "the earlier"
            st.html(div("users-text", strong(f"Saving takes back {whose} override: "), ", ".join(undone)))
        verb = "Override" if picked != machine or ticked else "Agree" if machine else "Save"
        with st.container(horizontal=True, gap="xsmall", key="review_buttons"):
            st.button(f"{verb} and next", key=f"save_and_next {form.id}", on_click=save, args=[move_on], type="primary")
            st.button(verb, key=f"save {form.id}", on_click=save, args=[None])
        with st.container(key="leaving_guard"):
            leaving_guard(note)
        if review:
            _history(store, form, note)
        with notices:
            _notices(form, taken)
            dispute_list(card, disputes)
            if waiting:
                st.caption("Saving settles the dispute. The agent will see your verdicts and your note.")


def readers_panel(store: Store, key: int, card: Card, review: Review | None, disputes: Sequence[Dispute]) -> None:
    """For those who may not review: what came of disputes and reviews and, for an agent, the way to dispute."""
    with st.card("Reviews" if review else "Not reviewed", height="content", key="reviews"):
        dispute_list(card, disputes)
        if review:
            st.html(div("reviews", *map(_entry, store.review_history(key)[:_EARLIER_SHOWN])))
        if may("dispute"):
            dispute_form(store, key, card, review, disputes)


def close_form() -> None:
    st.session_state.pop("review_form", None)


def _form_for(store: Store, key: int, seen: Seen) -> _Form:
    place = (store.location, key)
    form: _Form | None = st.session_state.get("review_form")
    is_open = form is not None and form.place == place and not form.is_done
    if form is None or not is_open or not form.seen.is_as(seen):
        form = st.session_state.review_form = _Form(place, seen, overtaken=is_open)
    return form


def _once(form: _Form, write: Callable[..., object]) -> bool:
    """Whether the form is carried out, now or by an earlier click. If not, the next form says what has changed."""
    with form.lock, suppress(Overtaken):
        if not form.is_done:
            write(seen=form.seen)
            form.is_done = True
    return form.is_done


def _notices(form: _Form, taken: bool) -> None:
    card, review, _ = form.seen
    if form.overtaken:
        st.warning("This call's review, grades or disputes changed while you had it open. Look again, then save.")
    elif taken:
        st.info("A colleague has this call open.", icon=":material/group:")
    changes = review.changes_in(card) if review else {}
    for auditor, (then, now) in changes.items():
        st.info(
            f"The {auditor} verdict was “{labels.text_of(then)}” at its review, and is now “{labels.text_of(now)}”."
        )


def _undone(review: Review, picked: dict[str, str], ticked: list[SignalKind], signals: Sequence[str]) -> list[str]:
    """The overrides and dismissals of a review that these choices would end."""
    own = {auditor: getattr(review, auditor) for auditor in picked}
    undone = [labels.text_of(verdict) for auditor, verdict in own.items() if verdict not in (None, picked[auditor])]
    restored = [kind for kind in review.dismissed if kind in signals and kind not in ticked]
    return undone + [f"Dismissed “{labels.text_of(kind)}”" for kind in restored]


def _dismissal(review: Review | None, kind: SignalKind, key: str) -> bool:
    return st.checkbox(
        f"Dismiss “{labels.text_of(kind)}”",
        review is not None and kind in review.dismissed,
        key=key,
        help="Tick it if the customer meant no such thing. Untick it and save to take that back.",
    )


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


def _history(store: Store, form: _Form, note: Note) -> None:
    _, key = form.place

    @boundary()
    def withdraw() -> None:
        if _once(form, partial(store.withdraw_reviews, key)) and not note.is_unsaved:
            note.finish()

    history = store.review_history(key)
    st.html(div("reviews", *map(_entry, history[:_EARLIER_SHOWN])))
    with st.popover("Withdraw", type="tertiary", icon=":material/undo:", size="small"):
        st.caption(f"This deletes this call's {labels.counted(len(history), 'review')}, notes included.")
        st.button("Delete the reviews", key=f"withdraw {form.id}", on_click=withdraw)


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
