"""Streamlit takes a typed date only once its calendar closes, and Enter does not close that."""

import streamlit as st

_CLOSE_ON_ENTER = """<script>document.onkeyup = (event) => {
  const box = event.key === "Enter" && event.target.closest('[data-testid="stDateInput"]');
  if (box && event.target.role === "spinbutton") box.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
}</script>"""


def apply_dates_on_enter() -> None:
    """For every date box of the page. A press beside the box is what closes its calendar."""
    st.sidebar.html(_CLOSE_ON_ENTER, unsafe_allow_javascript=True)
