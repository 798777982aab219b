"""The unsaved changes, and the stored calls that they would grade differently."""

from functools import partial

import pandas as pd
import streamlit as st

from auditors.analytics.check_trials import try_settings
from auditors.labels import SIGNALS, counted, text_of
from auditors.settings import Settings
from dashboard.components.actions import reporting
from dashboard.components.errors import boundary
from dashboard.components.jobs import MOST_TO_WAIT_FOR, Job
from dashboard.components.markup import div
from dashboard.components.settings import draft
from dashboard.components.settings.trials import show_trial
from dashboard.components.view import View

_ROWS = 200
_VERDICTS = {"conduct": "Conduct verdict", "politeness": "Requests verdict", "apology": "Apology verdict"}
_FIGURES = {
    **{kind: label.text for kind, label in SIGNALS.items()},
    "failed_checks": "Failed checks",
    "requests": "Requests",
    "bald": "Bare orders",
    "grievances": "Complaints",
    "weight": "Weight",
}


def unsaved_changes(view: View) -> None:
    """The draft, its effect, and the buttons that save or drop it."""
    with st.container():  # always there, so that what follows keeps its place and its state
        if not draft.edits():
            return
        with st.card("Not saved yet", icon=":material/edit:", key="unsaved"):
            with st.container(gap="xxsmall"):
                for edit in draft.edits():
                    st.html(div("users-text", f"• {edit.text}"))
            with boundary():
                _effect(view, draft.drafted(view))
            with st.container(horizontal=True):
                st.button("Save and regrade", on_click=reporting(partial(draft.save, view)), type="primary")
                st.button("Discard", on_click=draft.discard)


def _effect(view: View, settings: Settings) -> None:
    stored = len(view.data.select())
    heavy = stored > MOST_TO_WAIT_FOR
    # A long preview is not thrown away because a colleague has reviewed a call meanwhile.
    subject = (view.store.location, stored if heavy else view.store.generation(), view.store.settings(), settings)
    previewed, job = st.session_state.get("settings_preview", (None, None))
    if previewed != subject:
        if job:
            job.stop()
        place = st.empty()
        if heavy and not place.button("Preview which calls would change", icon=":material/preview:"):
            return
        place.empty()
        with st.spinner("Trying it on the stored calls…"):
            job = Job(view.store, try_settings, settings, heavy=heavy and not view.sample)
        st.session_state.settings_preview = (subject, job)
    if not job.under_way("Trying it on the stored calls…", can_stop=False):
        trials, changes = job.result()
        for trial in trials:
            show_trial(view, trial)
        _changes(view, changes, stored)


def _changes(view: View, changes: pd.DataFrame, stored: int) -> None:
    if changes.empty:
        st.markdown(f"**No call would change**, of the {stored:,} stored.")
        return
    moved = pd.DataFrame({name: _differs(changes, name) for name in (*_VERDICTS, *_FIGURES)})
    verdicts = moved[list(_VERDICTS)].any(axis="columns")
    regraded = f"A verdict changes in {verdicts.sum():,}." if verdicts.any() else "No verdict changes."
    st.markdown(f"**{counted(len(changes))} would change**, of {stored:,}. {regraded}")
    telling = pd.DataFrame({"verdict": verdicts, "figure": moved.any(axis="columns")})
    shown = changes.loc[telling.sort_values(["verdict", "figure"], ascending=False).index[:_ROWS]]
    ids = view.store.call_ids(shown["key"].tolist())
    table = pd.DataFrame({"Card": "calls?call=" + shown["key"].astype(str), "Call": shown["key"].map(ids)})
    for name, title in (_VERDICTS | _FIGURES).items():
        if moved[name].any():
            before, after = (shown[f"{name}_{when}"].map(partial(_text, name)) for when in ("before", "after"))
            table[title] = (before.astype(str) + " → " + after.astype(str)).where(moved[name], "")
    st.dataframe(
        table,
        hide_index=True,
        height=min(len(table) + 1, 6) * 35 + 3,
        row_height=35,
        column_config={
            "Card": st.column_config.LinkColumn(display_text="Open", width=60),
            "Call": st.column_config.TextColumn(width=220),
        },
        alt="The calls that would change, with their grades before and after",
    )
    if len(changes) > _ROWS:
        st.caption(f"The first {_ROWS}, with changes of verdict first.")


def _differs(changes: pd.DataFrame, name: str) -> "pd.Series[bool]":
    before, after = changes[f"{name}_before"], changes[f"{name}_after"]
    return (before != after) & (before.notna() | after.notna())


def _text(name: str, value: object) -> str:
    if name in _VERDICTS:
        return text_of(value if isinstance(value, str) else None)
    if name in SIGNALS:
        return "yes" if value else "no"
    if not isinstance(value, int | float) or pd.isna(value):
        return "none"
    return f"{value:.3f}" if name == "weight" else f"{value:.0f}"
