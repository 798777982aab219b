"""A form sends its text only with its button, so the browser alone knows that some would be lost."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

_ASK = """<script>if (!window.asksBeforeLeaving) {
  window.asksBeforeLeaving = true;
  const typed = () => document.querySelector(".st-key-unsent :is(input, textarea)")?.value.trim();
  addEventListener("click", (event) => {
    const way = event.target.closest("a:not([target=_blank]), .st-key-previous button, .st-key-next button");
    if (!way || event.ctrlKey || event.metaKey || !typed() || confirm("Leave without saving what you typed?")) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
  addEventListener("beforeunload", (event) => typed() && event.preventDefault());
}</script>"""


@contextmanager
def asking_before_leaving() -> Iterator[None]:
    """While the box drawn inside holds text, a link, another call or a reload needs a yes. One to a page."""
    with st.container(key="unsent", gap=None):
        yield
        st.html(_ASK, unsafe_allow_javascript=True)
