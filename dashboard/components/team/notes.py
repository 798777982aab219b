"""Coaching notes: the form for a new one, and each one's result."""

from datetime import datetime
from functools import partial
from typing import Literal
from zoneinfo import ZoneInfo

import streamlit as st

from auditors.analytics import shown_measures
from auditors.analytics.coaching_results import COACHED, checked_note, coaching_result
from auditors.analytics.days import FIRST_DAY, LAST_DAY, day_text
from auditors.analytics.dimensions import dimension_title
from auditors.analytics.note_subjects import notes_on, subject_of
from auditors.errors import AuditorsError
from auditors.store.coaching_notes import LONGEST_NOTE, CoachingNote
from dashboard.access import reviewer
from dashboard.components.actions import confirm, reporting, show_outcome
from dashboard.components.errors import boundary
from dashboard.components.markup import div, dotted, element, strong
from dashboard.components.measure.figures import basis_link
from dashboard.components.unsent import asking_before_leaving
from dashboard.components.view import View
from dashboard.roles import may

_STEP = 5  # notes shown at first, and added by "Show more"
_COLOURS: dict[str, Literal["blue", "red"]] = {"worked": "blue", "worse": "red"}
_EVERYONE = ("all", "")


def notes_panel(view: View) -> None:
    """The notes that bear on the selected agents, campaigns or teams, whatever the dates."""
    is_narrowed = bool(view.filters.picks())
    undated = view.filters.replace(start=None, end=None)
    notes = notes_on(view.data.select(undated)) if is_narrowed and view.data.notes else view.data.notes
    can_add = may("coach") and view.calls.span is not None  # without dates there is no before and after
    if not notes and not can_add:
        return
    with st.container(key="coaching_notes" if notes else "no_coaching_notes"):
        with st.container(gap=None, key="notes_lead"):
            st.header("Coaching notes", anchor=False)
            st.caption("Any coaching or new prompt that is noted is marked on the trends, and its result shows here.")
        show_outcome()
        if can_add:
            _form(view)
        limit = st.session_state.get("notes_shown", _STEP)
        for note in notes[:limit]:
            _note(view, note)
        if len(notes) > limit:
            st.button("Show more notes", on_click=st.session_state.update, args=[{"notes_shown": limit + 2 * _STEP}])


def _form(view: View) -> None:
    calls, filters = view.calls, view.filters
    subjects = [(by, name) for by in view.data.dimensions if by != "version" for name in calls.names(by) if name]
    subjects = [_EVERYONE, *sorted(subjects, key=lambda subject: subject[0] != "agent")]
    picked = (subject for subject in subjects[1:] if filters.named(subject[0]) and len(calls.names(subject[0])) == 1)
    likely = next(picked, None)
    # A form that clears itself would also drop what was typed into one that is refused. New keys empty and close it.
    added = st.session_state.get("notes_added", 0)
    key = f"note {added} {likely}"
    with st.expander("Add a note", icon=":material/add:", key=f"new_note_{added}"), st.form(key, border=False):
        with st.grid(3, min_column_width=180):
            st.selectbox(
                "Who or what",
                subjects,
                likely and subjects.index(likely),
                lambda each: "All calls" if each == _EVERYONE else f"{dimension_title(each[0])} {each[1]}",
                key=f"{key} subject",
            )
            measures = [name for name in shown_measures(calls) if name in COACHED]
            st.selectbox("What should improve", measures, format_func=lambda m: COACHED[m].label, key=f"{key} measure")
            today = datetime.now(ZoneInfo(filters.timezone)).date()
            st.date_input("Day", today, FIRST_DAY, LAST_DAY, key=f"{key} day", format="YYYY-MM-DD")
        hint = "Coached on asking for the postcode politely"
        with asking_before_leaving():
            st.text_input("What was done", max_chars=LONGEST_NOTE, placeholder=hint, key=f"{key} text")
        st.form_submit_button("Save note", on_click=reporting(partial(_add, view, key)), type="primary")


def _add(view: View, key: str) -> str:
    subject, measure, day, text = (st.session_state[f"{key} {part}"] for part in ("subject", "measure", "day", "text"))
    if subject is None or day is None:
        raise AuditorsError("Choose who or what the note is about, and its day.")
    (by, name), zone = subject, view.filters.timezone
    note = CoachingNote(day=day, text=text, measure=measure, dimension=by, name=name, timezone=zone, author=reviewer())
    view.store.add_coaching_note(checked_note(view.later()().data, note))
    st.session_state.notes_added = st.session_state.get("notes_added", 0) + 1
    return "The note is saved."


def _note(view: View, note: CoachingNote) -> None:
    subject = subject_of(view.data, note)
    with st.container(border=True, key=f"note_{note.number}"), st.grid(2, min_column_width=280):
        with st.container(gap="xxsmall"):
            st.html(div("users-text", strong(element("bdi", "", subject), ": "), element("bdi", "", note.text)))
            st.html(dotted([day_text(note.day), note.measure in COACHED and COACHED[note.measure].label, note.author]))
            if may("coach") and st.button("Remove", key=f"drop_note_{note.number}", type="tertiary"):
                confirm(f"This removes the note “{note.text}”.", "Remove the note", partial(_remove, view, note.number))
        with st.container(gap="xxsmall"), boundary():  # a note that a program got wrong can still be removed
            result = coaching_result(view.data, note)
            st.badge(result.verdict_text, color=_COLOURS.get(result.verdict, "gray"))
            for when, estimate in (("Four weeks before", result.before), ("After", result.after)):
                basis_link(estimate, f"{when}: **{estimate.text}**, " if estimate.total else f"{when}: ")
            st.caption(result.sentence)


def _remove(view: View, number: int) -> str:
    return "The note is removed." if view.store.remove_coaching_note(number) else "The note was already removed."
