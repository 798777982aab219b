"""What an import did, and what it could not read."""

import re
from collections.abc import Sequence

import streamlit as st

from auditors.analytics import Filters
from auditors.labels import counted
from auditors.readers import Skipped
from auditors.store import Receipt
from dashboard.components.markup import div, strong
from dashboard.components.navigation import link

_FIGURES = {
    "added": ("Added", "New to the store."),
    "already_there": ("Already there", "Imported before, and left as they were."),
    "replaced": ("Updated", "A finished or fuller record took the place of the stored one."),
    "not_gradable": ("Not gradable", "Among those added: no speech, no known agent, or not in English."),
    "skipped_count": ("Skipped", "Files, rows or dates that could not be read. Each is listed below."),
}
_LISTED_AS_TEXT = 8
_COMMAND_OPTION = re.compile(r" \(--[^)]*\)")


def total(receipts: Sequence[Receipt], *figures: str) -> int:
    """Some figures of several receipts, added up."""
    return sum(getattr(receipt, figure) for receipt in receipts for figure in figures)


def show_receipt(receipts: Sequence[Receipt]) -> None:
    """The counts, the way to the calls, and each thing skipped."""
    read = total(receipts, "added", "already_there", "replaced")
    st.header(f"{counted(read)} read" if read else "No calls were found", anchor=False)
    with st.grid(5, min_column_width=130):
        for figure, (label, meaning) in _FIGURES.items():
            st.metric(label, f"{total(receipts, figure):,}", help=meaning, border=True)
    if read:
        with st.container(horizontal=True, gap="medium"):
            link("overview", "See the overview", Filters(), icon=":material/space_dashboard:")
            link("calls", "See the worst calls", Filters(), icon=":material/call:")
            if total(receipts, "not_gradable"):
                link("calls", "See what is not gradable", Filters(having=("not_graded",)), icon=":material/block:")
    show_skipped([item for receipt in receipts for item in receipt.skipped], total(receipts, "skipped_count"))


def show_skipped(skipped: Sequence[Skipped], count: int) -> None:
    """Each file or row that could not be read, with its cause."""
    if not skipped:
        return
    with st.card("Could not be read", icon=":material/report:"):
        if len(skipped) <= _LISTED_AS_TEXT:
            for item in skipped:
                where = ", ".join(filter(None, (item.source, item.place)))
                st.html(div("users-text", strong(where), div("", _cause(item))))
        else:
            rows = [{"File": item.source, "Where": item.place, "Cause": _cause(item)} for item in skipped]
            st.dataframe(rows, hide_index=True, alt="What was skipped, and why")
        if count > len(skipped):
            st.caption(f"The first {len(skipped):,} of {count:,}.")


def _cause(item: Skipped) -> str:
    cause = _COMMAND_OPTION.sub("", item.cause)  # the page has its own widgets for these
    return f"{cause[:1].upper()}{cause[1:]}."
