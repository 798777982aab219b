"""The sentences that recur in the selected calls, each with its fix."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from auditors import analytics
from auditors.analytics.advice import missing_apologies
from auditors.analytics.recurring import KINDS, Recurring, recurring
from auditors.coaching.findings import FORBIDDEN, Kind
from auditors.coaching.outline import model_reply
from auditors.labels import LABELS, counted
from dashboard.components.card.fixes import copyable, outline
from dashboard.components.markup import chip, div, element, note
from dashboard.components.navigation import link
from dashboard.components.page import coverage
from dashboard.components.view import View

_STEP = 5  # sentences shown at first, and added by "Show more"
_MOST = 50
_WEAK: list[Kind] = ["weak_apology", "deflection"]
_VERDICTS = {
    "bald": "BALD",
    "weak_apology": "PARTIAL_APOLOGY",
    "deflection": "NON_APOLOGY",
    "no_apology": "GRIEVANCE_UNADDRESSED",
}
_LABELS = LABELS | {"never_say": LABELS["failed_check"]._replace(text=KINDS["never_say"])}


def habit_panels(view: View) -> None:
    """What must never be said. Then bare orders, weak apologies and missing ones, by the calls that they affect."""
    if not view.calls.count("graded"):
        st.info("No graded call matches these filters. Widen them, or upload more calls.", icon=":material/info:")
        return
    coverage(view)
    _ranking(view, "Never say this", FORBIDDEN)
    count = view.calls.count
    sections = [
        (count("bald"), partial(_ranking, view, "Bare orders", ["bald"])),
        (count("PARTIAL_APOLOGY") + count("NON_APOLOGY"), partial(_ranking, view, "Weak apologies", _WEAK)),
        (count("GRIEVANCE_UNADDRESSED"), partial(_unanswered, view)),
    ]
    for _, show in sorted(sections, key=lambda section: -section[0]):
        show()


def _unanswered(view: View) -> None:
    if missing := missing_apologies(view.calls):
        st.header("Complaints with no apology", anchor=False)
        _model_reply(view)
        _habit(missing, "missing", "For example, a customer said")


def _ranking(view: View, title: str, kinds: Sequence[Kind]) -> None:
    state = f"habits_shown_{kinds[0]}"
    limit = st.session_state.get(state, _STEP)
    found = recurring(view.calls, kinds, limit + 1)
    if not found and kinds == FORBIDDEN:
        return
    with st.container(gap=None):
        st.header(title, anchor=False)
        if not found:
            st.caption("None in these calls.")
        elif kinds == FORBIDDEN:
            st.caption("The gravest first, however rare. No softer wording makes these right.")
        else:
            st.caption("The commonest first." if found[0].calls > 1 else "None recurs in these calls. Here are some.")
    if found and found[0].fix.outline:
        _model_reply(view)
    for rank, habit in enumerate(found[:limit], 1):
        _habit(habit, f"{kinds[0]}_{rank}", "The agent said")
    if limit < min(len(found), _MOST):
        st.button("Show more", key=f"more_{kinds[0]}", on_click=st.session_state.update, args=[{state: limit + _STEP}])


def _model_reply(view: View) -> None:
    with st.container(gap="xsmall"):
        st.caption("Say this instead, with the blanks filled in, when the fault was ours.")
        copyable(model_reply(view.grader.settings))


def _habit(habit: Recurring, key: str, who: str) -> None:
    fix = habit.fix
    name = _VERDICTS.get(fix.kind, fix.kind)
    with st.container(border=True, key=f"habit_{key}"), st.grid(2, min_column_width=280):
        with st.container(gap="xsmall"):
            st.html(
                div(
                    "habit users-text",
                    div("", chip(_LABELS[name]), element("span", "note", f" {who}:")),
                    div("sentence excerpt", f"“{fix.sentence}”"),
                    *(div("note excerpt", f"Also: “{variant}”") for variant in habit.variants),
                )
            )
            with st.container(horizontal=True, gap="small"):
                link("calls", f"{counted(habit.calls)} ({analytics.percent(habit.share)} of graded)", habit.filters)
                link("calls", "Open an example", habit.filters, call=habit.example_key)
        with st.container(gap="xsmall"):
            if fix.outline:
                st.html(div("verdict", fix.advice, outline(fix)))
            elif fix.better:
                st.html(note("Say instead"))
                copyable(fix.better)
            else:
                st.html(div("", fix.advice))
