"""The steps of an upload after the files have come: look them over, import them, read the receipt."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from auditors.errors import AuditorsError
from auditors.grader import grader_for
from auditors.labels import MASKING_NOTICE, counted
from auditors.running.workers import WorkerError
from auditors.store import OtherKey, Receipt, Store
from dashboard.components import stores
from dashboard.components.actions import reporting
from dashboard.components.errors import show_problem
from dashboard.components.jobs import Job
from dashboard.components.scrolling import scroll_up_on_reaching
from dashboard.components.upload.options import choose
from dashboard.components.upload.receipt import show_receipt, show_skipped, total
from dashboard.components.upload.single import single_call
from dashboard.components.upload.sources import tray_summary, ways_in
from dashboard.components.upload.swapping import unsure_sides
from dashboard.components.upload.tray import Tray, glance
from dashboard.components.upload.work import Lot, import_lots

_LIGHT_BYTES = 300_000  # are imported sooner than a process of their own would start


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
    actions = st.container(horizontal=True, vertical_alignment="bottom")
    choices = choose(tray, [name for name in campaigns if name], grader_for(store.settings()), actions)
    lots = choices.lots
    if choices.needs_date_order:
        st.caption("Choose the order of the dates first.")
        return
    if choices.is_doubtful:
        actions = st.container(horizontal=True)  # under the question that must be answered first
    if (seen := glance(lots)) is None:
        _import_button(actions, store, lots, "Import the calls", heavy=tray.size > _LIGHT_BYTES or _has_archive(tray))
        return
    calls, skipped = seen
    if not calls:
        st.warning("No call was found.", icon=":material/search_off:")
    show_skipped(skipped, len(skipped))
    if len(calls) == 1:
        single_call(store, calls[0], actions)
    elif calls:
        _import_button(actions, store, lots, f"Import {counted(len(calls))}", heavy=False)


def follow_import(store: Store, job: Job[list[Receipt]]) -> None:
    """Progress, and then the receipt."""
    if job.under_way("Reading, masking and grading…"):
        st.caption("You can look at other pages meanwhile. The receipt will be here.")
        return
    try:
        receipts = job.result()
    except AuditorsError as error:
        show_problem(error, "The import stopped." if isinstance(error, WorkerError) else "The import failed.")
        st.caption("The calls stored so far are kept. Importing again finishes the job, and doubles nothing.")
        _next_steps(retry="Back to the files")
        return
    scroll_up_on_reaching("receipt")  # the button that led here may have been far down
    show_receipt(receipts)
    unsure_sides(store, receipts)
    if total(receipts, "skipped_count"):
        _next_steps(retry="Change the options and try again")
    else:
        st.session_state.pop("upload_tray", None)
        _next_steps(retry=None)


def _has_archive(tray: Tray) -> bool:
    """A light one may unpack to a great many calls."""
    return any(upload.name.lower().endswith((".zip", ".gz")) for upload in tray.uploads)


def _import_button(actions: DeltaGenerator, store: Store, lots: list[Lot], label: str, heavy: bool) -> None:
    start = reporting(partial(_start, store, lots, heavy))
    actions.button(label, key="import", on_click=start, type="primary", icon=":material/upload:")
    st.caption(MASKING_NOTICE)


def _start(store: Store, lots: list[Lot], heavy: bool) -> None:
    if "upload_job" not in st.session_state:  # a double click
        st.session_state.upload_job = Job(store, import_lots, lots, heavy=heavy)


def _next_steps(retry: str | None) -> None:
    if retry:
        st.button(retry, on_click=_back_to_the_files, icon=":material/undo:")
    st.header("Upload more", anchor=False)
    ways_in()


def _back_to_the_files() -> None:
    for key in ("upload_job", "upload_guessed", "upload_doubted"):
        st.session_state.pop(key, None)
