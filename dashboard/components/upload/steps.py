"""The steps of an upload after the files have come: look them over, import them, read the receipt."""

from functools import partial

import streamlit as st

from auditors.errors import AuditorsError
from auditors.grader import grader_for
from auditors.labels import MASKING_NOTICE, counted
from auditors.running.workers import WorkerError
from auditors.store import Import, OtherKey, Receipt, Store
from auditors.store.activity import acting_person
from dashboard.components import stores
from dashboard.components.actions import reporting
from dashboard.components.errors import show_problem
from dashboard.components.jobs import Job
from dashboard.components.scrolling import scroll_up_on_reaching
from dashboard.components.upload.history import ask_to_undo, import_line
from dashboard.components.upload.options import choose
from dashboard.components.upload.receipt import show_receipt, show_skipped
from dashboard.components.upload.single import single_call
from dashboard.components.upload.sources import tray_summary
from dashboard.components.upload.swapping import unsure_sides, whole_import_swap
from dashboard.components.upload.tray import Tray, back_to_the_files, current_tray, glance, to_receipt
from dashboard.components.upload.work import import_lots

_LIGHT_BYTES = 300_000  # this much is imported in less time than another process takes to start


def offer_new_key(store: Store) -> None:
    """Say so before anything is imported, if the store's key is not at hand."""
    with st.container():  # always there, so that what follows keeps its place and its state
        try:
            store.check_key()
        except OtherKey as error:
            show_problem(error, "Calls cannot be added without the store's key.")
            st.button("Go on with a new key", on_click=reporting(store.use_new_key), icon=":material/key:")


def look_over(store: Store, tray: Tray) -> None:
    """Show one call's card, or offer to import several."""
    tray_summary(tray)
    campaigns = [] if stores.showing_samples() else stores.dataset(store).select().names("campaign")
    grader = grader_for(store.settings())
    actions = st.container(horizontal=True, vertical_alignment="bottom")
    choices = choose(tray, [name for name in campaigns if name], grader, actions)
    tray.lots = choices.lots
    if choices.is_doubtful or choices.needs_date_order:
        actions = st.container(horizontal=True)  # under what must be looked at first
    label = "Import the calls"
    tray.is_heavy = tray.size > _LIGHT_BYTES or _has_archive(tray)
    if seen := glance(choices.lots):
        calls, skipped = seen
        label, tray.is_heavy = f"Import {counted(len(calls))}", False
        if not calls:
            st.warning("No call was found.", icon=":material/search_off:")
        show_skipped([item for item in skipped if not (item.call_kept and choices.needs_date_order)])
        if len(calls) == 1:
            single_call(store, calls[0], grader, choices, actions)
        if len(calls) < 2:
            return
    start = reporting(partial(_start, store, choices.bring_back_erased))
    waits = choices.needs_date_order
    actions.button(label, key="import", on_click=start, type="primary", icon=":material/upload:", disabled=waits)
    st.caption("Choose the order of the dates first." if waits else MASKING_NOTICE)


def follow_import(job: Job[Receipt]) -> bool:
    """Whether the import has led to its receipt. Until then, its progress or its failure is drawn."""
    if job.under_way("Reading, masking and grading…"):
        st.caption("You can look at other pages meanwhile. The receipt will be here, and under Past imports.")
        return False
    try:
        to_receipt(job.result())
    except AuditorsError as error:
        show_problem(error, "The import stopped." if isinstance(error, WorkerError) else "The import failed.")
        st.caption("The calls stored so far are kept. Importing again finishes the job, and doubles nothing.")
        st.button("Back to the files", on_click=back_to_the_files, icon=":material/undo:")
        return False
    return True


def receipt_and_repairs(store: Store, made: Import) -> None:
    """An import's receipt, and every way to mend it."""
    scroll_up_on_reaching(f"receipt {made.import_id}")  # the button that led here may have been far down
    has_files = current_tray().import_id == made.import_id
    show_receipt(made, import_line(made))
    if made.undone:
        return
    if made.receipt and made.receipt.erased:
        with st.card(f"{counted(made.receipt.erased, 'erased call')} kept out", icon=":material/block:"):
            if has_files:
                st.caption("Someone erased these, perhaps at the customer's request.")
                st.button("Bring them back", on_click=reporting(partial(_start, store, True)))
            else:
                st.caption("To bring them back, upload the files again and say so under More options.")
    unsure_sides(store, made)
    with st.container(horizontal=True):
        if has_files:
            st.button("Change the options and import again", on_click=back_to_the_files, icon=":material/tune:")
        whole_import_swap(store, made)
        wants_undo = made.can_undo and st.button("Undo this import", key="undo", icon=":material/undo:")
    if wants_undo:
        ask_to_undo(store, made)
    st.caption(
        "A wrong agent, date order, time zone or campaign is corrected by importing the same files again with the "
        "right one."
        + ("" if made.automatic else " For other columns, or to keep rows together, undo the import first.")
    )


def _has_archive(tray: Tray) -> bool:
    """A light one may unpack to a great many calls."""
    return any(upload.name.lower().endswith((".zip", ".gz")) for upload in tray.uploads)


def _start(store: Store, bring_back_erased: bool) -> None:
    tray = current_tray()
    is_repeat = "upload_job" in st.session_state or (tray.import_id and not bring_back_erased)  # a double click
    if tray.lots and not is_repeat:
        job = Job(store, import_lots, tray.lots, acting_person(), bring_back_erased, heavy=tray.is_heavy)
        st.session_state.upload_job = job
