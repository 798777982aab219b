"""The list of what changed beyond chance, each change with its next steps."""

import streamlit as st

from auditors.analytics import Change, Overview
from auditors.labels import TRENDS, counted
from dashboard.components.markup import div, element, note, strong
from dashboard.components.measure.figures import COLOURS
from dashboard.components.navigation import link


def changes_panel(overview: Overview) -> None:
    """The overview's changes, the worse ones first."""
    with st.card("What changed", caption=overview.changes_text, height="content", key="changes"):
        for place, change in enumerate(overview.changes):
            _change(change, place)


def _change(change: Change, place: int) -> None:
    with st.container(horizontal=True, gap="xsmall", wrap=False, key=f"change_{place}"):
        with st.container(width=78):
            trend = TRENDS[change.direction]
            st.badge(f"{trend.symbol} {trend.text}", color=COLOURS.get(change.direction, "gray"))
        with st.container(gap="xxsmall"):
            st.html(div("users-text", strong(element("bdi", "", change.where), ": "), f"{change.text}."))
            st.html(note(change.detail))
            with st.container(horizontal=True, gap="small"):
                if change.now.count:
                    link("calls", f"See the {counted(change.now.count)}", change.filters)
                link("compare", "Confirm in Compare", change.now.scope, by="period")
                if change.worse and change.measure.judges_agent:
                    link("coaching", "What to say instead", change.now.scope)
