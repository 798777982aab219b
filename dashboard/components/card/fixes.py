"""Better wording, ready to copy."""

from collections.abc import Collection

import streamlit as st
from markupsafe import Markup

from auditors.coaching.fixes import Fix
from auditors.labels import COMPONENTS
from dashboard.components.markup import div, element, note, strong, tick


def better_apology_panel(fix: Fix) -> None:
    with st.card("A better apology", height="content"):
        st.html(note(fix.advice))
        copyable(fix.better or "")


def checklist(present: Collection[str]) -> Markup:
    """The six components of an apology, ticked or crossed."""
    ticks = (tick(name in present, label.text, title=label.meaning) for name, label in COMPONENTS.items())
    return element("ul", "checklist", *ticks)


def outline(fix: Fix) -> Markup:
    """What an apology had, and on request the parts that it lacked, in speaking order and each with an example."""
    missing = (
        div(
            "step",
            strong(step.advice),
            " (Essential.)" * step.essential,
            note(f"“{step.example}”"),
        )
        for step in fix.outline
        if not step.present
    )
    had = checklist([step.component for step in fix.outline if step.present])
    return div(
        "verdict",
        note("What the agent's whole reply held, in the example:"),
        had,
        element("details", "outline", element("summary", "", "What to add"), *missing),
    )


def copyable(text: str) -> None:
    """Plain text with a button that copies it."""
    st.code(text, language=None, wrap_lines=True)
