"""Judging a call that was drawn at random. Until then the page does not grade it, so nothing gives it away."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from markupsafe import Markup

from auditors import analytics, labels
from auditors.analytics import Selection
from auditors.call import Call
from auditors.labels import LABELS, Label
from auditors.store import Judgement, Overtaken, Verdicts
from dashboard.access import reviewer
from dashboard.components.address import set_filters
from dashboard.components.calls.dealing import deal, hold
from dashboard.components.calls.sections import AUDIT
from dashboard.components.card.layout import show_card
from dashboard.components.card.speakers import with_shown_names
from dashboard.components.errors import boundary
from dashboard.components.markup import div, dotted, note, strong
from dashboard.components.navigation import link
from dashboard.components.scrolling import scroll_up_on_reaching
from dashboard.components.view import View
from dashboard.roles import may

_ANSWERS = ("NO_GRIEVANCE", "EFFECTIVE_APOLOGY", "PARTIAL_APOLOGY", "NON_APOLOGY", "GRIEVANCE_UNADDRESSED")
# By field of Verdicts: the question, and its answers.
_QUESTIONS: dict[str, tuple[str, Mapping[Any, Label]]] = {
    "bare_order": (
        "Did the agent give a bare order?",
        {
            False: Label("No bare order", "Questions, softened requests and steps that help the customer are none."),
            True: labels.GRADES["BALD"],
        },
    ),
    "apology": (
        "How was the first complaint answered?",
        {name: LABELS[name] for name in (*_ANSWERS, "no_chance_to_reply")},
    ),
    "conduct": ("How did the agent behave?", dict(reversed(labels.CONDUCT.items()))),
}


def audit_button(view: View, label: str) -> None:
    """Leads to a call to judge. Those that were skipped before come first."""
    later = view.later()

    def start() -> None:
        _skipped().clear()
        _move_on(later)

    st.button(label, key="start_audit", on_click=start, type="primary", icon=":material/casino:")


def drawn_call(view: View, key: int | None) -> None:
    """The bare conversation and the questions or, once they are answered, the card."""
    draw = None if key is None else view.store.draw_of(key)
    scroll_up_on_reaching(f"{key} {'judged' if draw and draw.judgement else 'drawn'}")
    link("calls", "Back to the audit", view.filters, icon=":material/arrow_back:", show=AUDIT)
    if draw is None:
        st.info("No audit has drawn this call. It may have been erased, or the link may be for another store.")
    elif draw.judgement:
        card = view.store.card(draw.key)
        _comparison(view, draw.key, draw.judgement, Verdicts.of(card))
        shown = with_shown_names(card, view.data.roster)
        show_card(shown, view.grader, key="call", review=view.store.review_of(draw.key))
    elif not may("review"):
        st.info("This call waits for a reviewer.")
    else:
        for _, call in view.store.calls([draw.key]):
            _blind_call(view, draw.key, call)


def differences(person: Verdicts, machine: Verdicts) -> list[Markup]:
    """A line on each question that they answered differently."""
    lines = []
    for name, (_, answers) in _QUESTIONS.items():
        own, other = (answers[getattr(verdicts, name)].text for verdicts in (person, machine))
        if own != other:
            lines.append(div("", strong(own), f", where the machine says “{other}”"))
    return lines


@boundary()
def _move_on(later: Callable[[], View], skipping: int | None = None) -> None:
    now, skipped = later(), _skipped()
    if skipping:
        skipped.add((now.store.location, skipping))

    def pick(free: Selection) -> int | None:
        waiting = (key for key in analytics.audit(free).waiting if (now.store.location, key) not in skipped)
        return next(waiting, None) or next(iter(now.store.draw_for_audit(analytics.auditable(now.calls))), None)

    if (key := deal(now.calls, pick)) is None:
        st.toast("No call here is left to draw.", icon=":material/done_all:")
    set_filters(now.filters, show=AUDIT, call=key)


def _blind_call(view: View, key: int, call: Call) -> None:
    main, side = st.container(key="beside_blind_call").columns([2, 1])
    with main, st.card("A random call", caption="Its grades are hidden until you have chosen.", height="content"):
        turns = (
            div(
                f"turn {turn.speaker}",
                div("speaker users-text", labels.SPEAKERS[turn.speaker], turn.name and note(turn.name)),
                div("said", div("speech users-text", turn.text)),
            )
            for turn in call.turns
        )
        st.html(div("conversation", *turns))
    with side, st.card("Your verdicts", height="content", key="verdicts"):
        if not hold(view.store, key):
            st.info("A colleague has this call open.", icon=":material/group:")
        _questions(view, key, None)
        st.button(
            "Skip",
            key=f"skip {key}",
            on_click=_move_on,
            args=[view.later(), key],
            type="tertiary",
            help="The call stays in the audit, and widens the intervals until someone judges it.",
        )


def _questions(view: View, key: int, earlier: Verdicts | None) -> None:
    store, form = view.store, f"{key} {'again' if earlier else 'blind'}"

    @boundary()
    def save() -> None:
        chosen = {name: st.session_state[f"{name} {form}"] for name in _QUESTIONS}
        if None in chosen.values():
            st.toast("Answer all three questions first.", icon=":material/error:")
        elif (verdicts := Verdicts(**chosen)) != earlier:
            try:
                store.judge(key, verdicts, reviewer=reviewer(), revise=bool(earlier))
            except Overtaken:
                if (draw := store.draw_of(key)) and draw.judgement and draw.judgement.verdicts != verdicts:
                    st.toast("A colleague judged this call first, so their verdicts count.", icon=":material/group:")

    with st.form(f"verdicts {form}", border=False):
        for name, (question, answers) in _QUESTIONS.items():
            st.radio(
                question,
                list(answers),
                list(answers).index(getattr(earlier, name)) if earlier else None,
                {answer: label.text for answer, label in answers.items()}.__getitem__,
                key=f"{name} {form}",
                help="\n\n".join(f"**{label.text}.** {label.meaning}" for label in answers.values()),
            )
        label = "Save the correction" if earlier else "Save and see the grades"
        st.form_submit_button(label, key=f"judge {form}", on_click=save, type="secondary" if earlier else "primary")


def _comparison(view: View, key: int, judgement: Judgement, machine: Verdicts) -> None:
    found = differences(judgement.verdicts, machine)
    with st.container(border=True, gap="xsmall", key="audit_comparison"):
        said = (answers[getattr(judgement.verdicts, name)].text for name, (_, answers) in _QUESTIONS.items())
        title = "The audit and the machine differ" if found else "The audit and the machine agree"
        st.subheader(title, anchor=False)
        st.html(div("", *found, dotted([*said, judgement.reviewer])))
        if not may("review"):
            return
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.button("Next random call", key=f"next {key}", on_click=_move_on, args=[view.later()], type="primary")
            with st.popover("Correct a slip", type="tertiary"):
                st.caption("Only for a wrong click. An audit that follows the machine measures nothing.")
                _questions(view, key, judgement.verdicts)
            link("calls", "Review this call", view.filters, help="An audit overrides no verdict.", call=key)
            st.caption(f"{len(analytics.audit(view.calls).judged):,} judged so far", width="content")


def _skipped() -> set[tuple[str, int]]:
    skipped: set[tuple[str, int]] = st.session_state.setdefault("skipped_in_audit", set())
    return skipped
