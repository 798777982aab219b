"""Better wording, ready to copy."""

import streamlit as st
from markupsafe import Markup

from auditors.coaching.fixes import Fix
from auditors.labels import plain
from dashboard.components.markup import div, element, tick


def better_apology_panel(fix: Fix) -> None:
    with st.card("A better apology", height="content"):
        st.html(div("note", fix.advice))
        copyable(fix.better or "")


def outline(fix: Fix) -> Markup:
    """The six components in speaking order, with an example of each that was missing."""
    steps = (
        tick(
            step.present,
            element("strong", "", plain(step.component)),
            " (essential)" if step.essential else "",
            not step.present and div("note", f"{step.advice} “{step.example}”"),
        )
        for step in fix.outline
    )
    return element("ul", "checklist", *steps)


def copyable(text: str) -> None:
    """Plain text with a button that copies it."""
    st.code(text, language=None, wrap_lines=True)
