"""What an import did, and what it could not read."""

import re
from collections.abc import Mapping, Sequence

import streamlit as st
from markupsafe import Markup

from auditors.analytics import Filters
from auditors.labels import counted
from auditors.readers import Skipped
from auditors.store import Import, Receipt
from dashboard.components.markup import div, strong
from dashboard.components.navigation import link
from dashboard.components.upload.tray import RECEIPT

# Every record is one of these. The first three are shown even at nought.
OUTCOMES = {
    "added": ("Added", "New to the store."),
    "replaced": ("Updated", "Corrected by this import, or replaced by a finished or fuller record."),
    "already_there": ("Already there", "Imported before or told twice, and left as they were."),
    "erased": ("Erased before", "Someone erased these calls, so they are kept out."),
    "too_old": ("Too old", "Older than the retention period, so they are kept out."),
    "unread": ("Not read", "Files, sheets or rows that gave no call. Each is listed below."),
}
_NOTES = {
    "not_gradable": "not gradable: no speech, no known agent, or not in English",
    "split_off": "split from earlier rows with the same id, in another campaign or six hours apart",
    "kept_both": "added in doubt: another has the same id or words, and no time tells the two apart",
    "forwarded": "put in a campaign that has been renamed or merged",
}
_LISTED_AS_TEXT = 8
_COMMAND_OPTION = re.compile(r" \(--[^)]*\)")


def show_receipt(made: Import, line: Markup) -> None:
    """The counts, the way to the calls, and each thing lost."""
    receipt = made.receipt
    title = f"{counted(receipt.records, 'record')} read" if receipt else counted(made.calls)
    with st.container(gap=None):
        st.header(title, anchor=False)
        st.html(line)
    if made.undone:
        st.info("This import was undone. The counts are those from before.", icon=":material/undo:")
    elif receipt and not receipt.finished:
        st.warning("This import is still running, or was stopped. Importing the files again doubles nothing.")
    if receipt:
        _counts(receipt)
    if not made.undone and (made.calls or (receipt and receipt.already_there + receipt.replaced)):
        with st.container(horizontal=True, gap="medium"):
            link("overview", "See the overview", Filters(), icon=":material/space_dashboard:")
            link("calls", "See the worst calls", Filters(), icon=":material/call:")
            if receipt and receipt.not_gradable:
                link("calls", "See what is not gradable", Filters(having=("not_graded",)), icon=":material/block:")
    if receipt:
        show_skipped(receipt.skipped, receipt.skipped_count, receipt.unread_causes)


def receipt_link(import_id: int) -> None:
    link("upload", "Receipt", Filters(), icon=":material/receipt_long:", help=None, **{RECEIPT: import_id})


def _counts(receipt: Receipt) -> None:
    shown = [name for place, name in enumerate(OUTCOMES) if place < 3 or getattr(receipt, name)]
    with st.grid(max(len(shown), 4), min_column_width=130):
        for name in shown:
            label, meaning = OUTCOMES[name]
            st.metric(label, f"{getattr(receipt, name):,}", help=meaning, border=True)
    for text, count in ({text: getattr(receipt, name) for name, text in _NOTES.items()} | receipt.gaps).items():
        if count:
            st.html(div("users-text", strong(counted(count)), f" {_COMMAND_OPTION.sub('', text)}."))


def show_skipped(skipped: Sequence[Skipped], count: int = 0, causes: Mapping[str, int] | None = None) -> None:
    """Each file or row that could not be read in full, with its cause. A long list opens with the `causes`' counts."""
    if not skipped:
        return
    with st.card("Could not be read", icon=":material/report:"):
        if len(skipped) <= _LISTED_AS_TEXT:
            for item in skipped:
                where = ", ".join(filter(None, (item.source, _place(item))))
                st.html(div("users-text", strong(where), div("", _sentence(item.cause))))
            return
        if causes:
            counts = [{"Records": lost, "Cause": _sentence(cause)} for cause, lost in causes.items()]
            st.dataframe(counts, hide_index=True, alt="How many records each cause cost")
        rows = [{"File": item.source, "Where": _place(item), "Cause": _sentence(item.cause)} for item in skipped]
        st.dataframe(rows, hide_index=True, alt="What was skipped, and why")
        if count > (listed := sum(item.count for item in skipped)):
            st.caption(f"The first {listed:,} of {count:,}.")


def _place(item: Skipped) -> str:
    return f"{item.place} and {item.count - 1:,} more" if item.count > 1 else item.place


def _sentence(cause: str) -> str:
    cause = _COMMAND_OPTION.sub("", cause)  # the page has its own widgets for these
    return f"{cause[:1].upper()}{cause[1:]}."
