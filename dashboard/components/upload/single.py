"""One call: its card at once, and nothing stored unless the visitor says so."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from auditors.analytics import Filters
from auditors.call import Call
from auditors.grader import grader_for
from auditors.store import Store
from dashboard.components.actions import reporting
from dashboard.components.card.layout import show_card
from dashboard.components.downloads import card_downloads
from dashboard.components.navigation import link
from dashboard.components.upload.sources import start_over

_SAVED = {
    "added": "The call is saved.",
    "already_there": "This call was already there, and is left as it was.",
    "replaced": "The call is saved, in place of a less complete record of it.",
}


def single_call(store: Store, call: Call, actions: DeltaGenerator) -> None:
    """The card of a call that is not stored, and among `actions` the button that stores it."""
    if st.session_state.get("upload_swapped"):
        call = call.swapped()
    grader = grader_for(store.settings())
    card = grader.grade(call)
    with actions:
        save = reporting(partial(_save, store, call))
        st.button("Save this call", on_click=save, type="primary", icon=":material/save:")
        card_downloads(card, key="upload")
    st.caption("This call is not saved. Nothing is kept unless you save it.")
    show_card(card, grader, key="upload", on_swap=_swap)


def saved_call_link() -> None:
    """The way to the call that was just saved."""
    if key := st.session_state.pop("upload_saved", None):
        link("calls", "Open its card", Filters(), icon=":material/call:", call=key)


def _swap() -> None:
    st.session_state.upload_swapped = not st.session_state.get("upload_swapped")


def _save(store: Store, call: Call) -> str:
    saved = store.save(call)
    start_over()
    st.session_state.upload_saved = saved.key
    return _SAVED[saved.status]
