"""Users' text on a page. Most of Streamlit's labels are Markdown, which would fetch an image named in a transcript."""

from html import escape

import streamlit as st


def text(value: object) -> None:
    """A paragraph of plain text."""
    st.text(str(value))


def note(value: object) -> None:
    """Plain text in the manner of a caption."""
    html('<div class="note users-text">{}</div>', value)


def html(template: str, *values: object) -> None:
    """Our own markup, with each `{}` filled by a value as plain text."""
    st.html(template.format(*(escape(str(value)) for value in values)))
