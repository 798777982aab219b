"""Streamlit scrolls to the top only between its own pages."""

import streamlit as st

_SCROLL_UP = """<div></div><script>/* {} */ document.querySelector('[data-testid="stMain"]').scrollTo(0, 0)</script>
<style>[data-testid="stLayoutWrapper"]:has(> .st-key-scroller) {{ display: none; }}</style>"""


def scroll_up_on_reaching(place: str) -> None:
    """Scroll to the top once for each place, which must hold no users' text."""
    with st.container(key="scroller"):
        st.html(_SCROLL_UP.format(place), unsafe_allow_javascript=True)  # it runs again whenever its text changes
