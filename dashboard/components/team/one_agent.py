"""One agent's figures, trend, habits to change and best moments, for a one-to-one on screen or on paper."""

import streamlit as st

from auditors import analytics
from auditors.analytics import MEASURES, Selection
from auditors.analytics.advice import missing_apologies
from auditors.analytics.coaching_results import COACHED
from auditors.analytics.days import span_text
from auditors.analytics.moments import best_moments
from auditors.analytics.note_subjects import notes_on
from auditors.analytics.recurring import KINDS, Recurring, recurring
from auditors.analytics.scorecards import Row, Scorecard, scorecard
from auditors.labels import LABELS, TRENDS, counted
from dashboard.components.markup import chip, div, dotted, element, note, strong
from dashboard.components.measure.figures import figure
from dashboard.components.measure.panels import panel, panel_grid
from dashboard.components.navigation import link
from dashboard.components.team.notes import notes_panel
from dashboard.components.view import View
from dashboard.roles import may

_ALWAYS_SHOWN = ("bald", "unaddressed", "effective", "weight")
_HABITS = 3
_PRINT = """<button class="print">Print</button>
<script>document.querySelector("button.print").onclick = () => print()</script>"""


def agent_view(view: View, agent: str) -> None:
    """The view's calls are all this agent's. Only those who may see everyone's get the floor and the notes."""
    calls = view.calls
    with st.container(horizontal=True, vertical_alignment="center", key="one_agent"):
        about = [
            view.filters.replace(agents=(), start=None, end=None).describe(),
            calls.span and span_text(*calls.span),
        ]
        st.html(div("", element("h2", "users-text", agent), dotted(about)))
        if may("see_all"):
            link("team", "Everyone", view.filters.replace(agents=()), icon=":material/arrow_back:")
        st.html(_PRINT, width="content", unsafe_allow_javascript=True)
    card = scorecard(calls, "agent")
    _figures(card, card.rows[0], calls)
    _trends(calls)
    with panel_grid():
        _habits(calls)
        _moments(calls)
    if may("see_all"):
        notes_panel(view)


def _figures(card: Scorecard, row: Row, calls: Selection) -> None:
    """The usual four, and any other that has a target, stands out from the floor or is misconduct."""
    shown = [
        name
        for name in card.measures
        if name in (*_ALWAYS_SHOWN, *card.targets)
        or row.scores[name].against_the_rest
        or (name in ("abusive", "rude") and row.scores[name].estimate.count)
    ]
    with st.grid(4, min_column_width=150, border=True, key="figures"):
        for name in shown:
            with st.container(gap="xxsmall"):
                figure(row.scores[name].estimate, calls)
                if may("see_all") and card.floor.calls > row.calls:
                    standing = row.scores[name].against_the_rest
                    apart = f". **{TRENDS[standing].text} than the others**" if standing else ""
                    st.caption(f"Everyone: {card.floor.scores[name].estimate.text}{apart}")


def _trends(calls: Selection) -> None:
    """Bare orders, and what was last coached or else effective apologies."""
    if not calls.span:
        st.caption("None of these calls has a date, so there is no trend.")
        return
    coached = (note.measure for note in notes_on(calls) if note.measure in COACHED and note.measure != "bald")
    tables = [analytics.series(calls, name) for name in ("bald", next(coached, "effective"))]
    if drawn := [table for table in tables if not table.problem]:
        with st.grid(len(drawn), min_column_width=400, key="agent_trends"):
            for table in drawn:
                panel(table, calls.filters, table.measure.name, f"By {table.by}, with the 95% interval.")
    else:
        st.caption(tables[0].problem)


def _habits(calls: Selection) -> None:
    habits = recurring(calls, limit=_HABITS)
    if missing := missing_apologies(calls):
        habits.append(missing)
    with st.card("Habits to change", key="agent_habits"):
        for habit in habits:
            with st.container(gap="xxsmall"):
                st.html(_habit(habit))
                link("calls", f"In {counted(habit.calls)}", habit.filters)
        if not habits:
            st.caption("None found in these calls.")


def _habit(habit: Recurring) -> str:
    fix = habit.fix
    kind = f"{MEASURES['unaddressed'].label} after" if fix.kind == "no_apology" else KINDS[fix.kind]
    advice = note("Say instead: ", f"“{fix.better}”") if fix.better and not fix.outline else note(fix.advice)
    return div("users-text", div("excerpt", strong(kind, ": "), f"“{fix.sentence}”"), advice)


def _moments(calls: Selection) -> None:
    moments = best_moments(calls)
    with st.card("Best moments", key="agent_moments"):
        for moment in moments:
            with st.container(gap="xxsmall"):
                shows = div("shows", *(chip(LABELS[name]) for name in moment.shows))
                st.html(div("users-text", div("excerpt", f"“{moment.sentence}”"), shows))
                link("calls", "Open the call", moment.filters, call=moment.key)
        if not moments:
            st.caption("No effective apology or softened request in a call without a fault yet.")
