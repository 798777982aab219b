"""Buttons that change something: how they ask first, and how they say what happened."""

from collections.abc import Callable

import streamlit as st

from auditors.errors import AuditorsError
from auditors.store import acting_as
from dashboard.access import reviewer
from dashboard.components.errors import boundary, show_problem


def reporting(act: Callable[[], str | None]) -> Callable[[], None]:
    """A callback that keeps what `act` returns or raises for `show_outcome`. What it returns is Markdown."""

    @boundary()
    def callback() -> None:
        try:
            with acting_as(reviewer()):
                st.session_state.outcome_of_action = act()
        except AuditorsError as error:
            st.session_state.outcome_of_action = error.with_traceback(None)
        st.session_state.actions_taken = actions_taken() + 1

    return callback


def actions_taken() -> int:
    """How many such callbacks this visitor has run."""
    return int(st.session_state.get("actions_taken", 0))


def show_outcome() -> None:
    """What the last action did, once."""
    outcome = st.session_state.pop("outcome_of_action", None)
    with st.container():  # always there, so that what follows keeps its place and its state
        if isinstance(outcome, AuditorsError):
            show_problem(outcome)
        elif outcome:
            st.success(outcome, icon=":material/check_circle:")


@st.dialog("Are you sure?")
def confirm(consequence: str, label: str, act: Callable[[], str | None]) -> None:
    """Ask before what cannot be undone. The consequence may hold users' text; the button's label may not."""
    st.text(consequence)
    with st.container(horizontal=True, horizontal_alignment="right"):
        cancelled = st.button("Cancel", key="not_confirmed")
        confirmed = st.button(label, key="confirmed", type="primary")
    if confirmed:
        with st.spinner("Working…"):
            reporting(act)()
    if cancelled or confirmed:
        st.rerun()
