"""Downloads of a card, a list or the report. No file is made until its button is pressed."""

import io
import re
from collections.abc import Callable
from functools import partial
from typing import BinaryIO

import streamlit as st
from msgspec.structs import replace

from auditors import analytics
from auditors.card import Card
from auditors.labels import counted
from auditors.output.exports import MEDIA_TYPES, write_cards
from auditors.output.exports.stored import export_calls
from auditors.store import Store, acting_as
from dashboard.access import reviewer
from dashboard.components.view import View
from dashboard.components.widgets import download_button

# Streamlit holds a download in memory, so a longer list comes in parts.
CALLS_IN_A_FILE = 20_000
_FORMATS = {"csv": "CSV", "xlsx": "Excel", "parquet": "Parquet", "json": "JSON"}

Write = Callable[[str, BinaryIO], object]


def card_downloads(card: Card, key: str) -> None:
    """A menu of files of a card that need not be stored."""
    _one_card(card, key, partial(write_cards, [replace(card, recording_url=None)]))


def stored_card_downloads(store: Store, call: int, card: Card) -> None:
    """A menu of files of a stored call, with its review."""
    _one_card(card, "card", partial(export_calls, store, keys=[call]))


def list_downloads(view: View, order: analytics.Order) -> None:
    """A menu of files of every listed call, in the list's order."""
    total = len(view.calls)
    later = view.later()
    start, name = 0, "calls"

    def write(format: str, file: BinaryIO) -> None:
        now = later()
        keys = analytics.ordered_keys(now.calls, order)[start : start + CALLS_IN_A_FILE]
        export_calls(now.store, format, file, keys.tolist())

    def part_text(first: int) -> str:
        return f"{first + 1:,} to {min(first + CALLS_IN_A_FILE, total):,}"

    with st.popover("Download", icon=":material/download:", disabled=not total):
        if total > CALLS_IN_A_FILE:
            start = st.selectbox("Calls", range(0, total, CALLS_IN_A_FILE), format_func=part_text, key="download_part")
            name = f"calls-part-{start // CALLS_IN_A_FILE + 1}"
            st.caption(f"A file holds {counted(CALLS_IN_A_FILE)}. The command `auditors export` has no limit.")
        else:
            st.caption(f"The list's {counted(total)}, with reviews. JSON has whole cards.")
        _buttons(write, name, "list")


def report_download(view: View) -> None:
    """The button for the report on the view's filters."""
    later = view.later()

    @acting_as(reviewer())  # the file is made in a thread that knows no visitor
    def report() -> str:
        from auditors.output.report import report_html  # slow to load, and seldom needed

        now = later()
        now.store.record("downloaded", f"a report on {counted(len(now.calls))}")
        return report_html(now.calls, sample=now.sample)

    about = "One page on these filters, which opens offline and prints well."
    download_button("Download report", report, "call-conduct-report.html", "text/html", help=about)


def _one_card(card: Card, key: str, write: Write) -> None:
    def write_one(format: str, file: BinaryIO) -> None:
        write("jsonl" if format == "json" else format, file)  # one line of it is the card itself, not a list of one

    name = re.sub(r"[^A-Za-z0-9]+", "-", f"card-{card.call_id}")[:60].strip("-")
    with st.popover("Download", icon=":material/download:"):
        st.caption("This call alone. JSON has the whole card.")
        _buttons(write_one, name, key)


def _buttons(write: Write, name: str, key: str) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for format, title in _FORMATS.items():
            made = acting_as(reviewer())(partial(_made, write, format))
            file_name = f"{name}.{format}"
            st.download_button(title, made, file_name, MEDIA_TYPES[format], f"{key}_{format}", on_click="ignore")


def _made(write: Write, format: str) -> bytes:
    file = io.BytesIO()
    write(format, file)
    return file.getvalue()
