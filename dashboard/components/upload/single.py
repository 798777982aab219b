"""One call: its card at once, and nothing stored unless the visitor says so."""

from functools import partial

import streamlit as st
from msgspec import structs
from streamlit.delta_generator import DeltaGenerator

from auditors.analytics import Filters
from auditors.call import Call
from auditors.grader import Grader
from auditors.store import Store
from auditors.store.activity import acting_person
from dashboard.components.actions import reporting
from dashboard.components.card.layout import show_card
from dashboard.components.downloads import card_downloads
from dashboard.components.navigation import link
from dashboard.components.upload.options import Choices
from dashboard.components.upload.tray import current_tray, start_over, to_receipt
from dashboard.components.upload.work import Lot, import_lots


def single_call(store: Store, call: Call, grader: Grader, choices: Choices, actions: DeltaGenerator) -> None:
    """The card of a call that is not stored, and among `actions` the button that stores it."""
    if st.session_state.get("upload_swapped"):
        call = call.swapped()
        current_tray().lots = [Lot(files, structs.replace(options, swap_sides=True)) for files, options in choices.lots]
    card = grader.grade(call)
    with actions:
        save = reporting(partial(_save, store, call.call_id, choices.bring_back_erased))
        st.button(
            "Save this call", on_click=save, type="primary", icon=":material/save:", disabled=choices.needs_date_order
        )
        card_downloads(card, key="upload")
    st.caption("This call is not saved. Nothing is kept unless you save it.")
    show_card(card, grader, key="upload", on_swap=_swap)


def saved_call_link() -> None:
    """The way to the call that was just saved."""
    if key := st.session_state.pop("upload_saved", None):
        link("calls", "Open its card", Filters(), icon=":material/call:", call=key)


def _swap() -> None:
    st.session_state.upload_swapped = not st.session_state.get("upload_swapped")


def _save(store: Store, call_id: str, bring_back_erased: bool) -> str | None:
    if not (lots := current_tray().lots):  # a double click
        return None
    receipt = import_lots(store, lots, acting_person(), bring_back_erased)
    if receipt.erased or receipt.too_old or receipt.skipped_count:
        to_receipt(receipt)
        return None
    start_over()
    keys = store.keys_of_import(receipt.import_id or 0).tolist() or list(store.keys_of([call_id]))
    st.session_state.upload_saved = int(keys[0]) if len(keys) == 1 else None
    if receipt.already_there:
        return "This call was already there, and is left as it was."
    return "The call is saved." if receipt.added else "The call is saved, in place of an earlier record of it."
