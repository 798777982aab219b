"""Files, folders, zips or pasted text in; a card at once for one call, and a receipt for a batch."""

import streamlit as st

from dashboard.components import stores
from dashboard.components.actions import show_outcome
from dashboard.components.page import open_page
from dashboard.components.upload.connected import connected_sources
from dashboard.components.upload.history import past_imports
from dashboard.components.upload.single import saved_call_link
from dashboard.components.upload.sources import ways_in
from dashboard.components.upload.steps import follow_import, look_over, offer_new_key, receipt_and_repairs
from dashboard.components.upload.swapping import swap_progress
from dashboard.components.upload.tray import current_tray, import_shown

view = open_page("Upload", "One call gets its card at once. A batch gets a receipt.", filters=False, mark=False)
store = stores.own_store()
show_outcome()
offer_new_key(store)

if swap_progress():
    st.stop()
job = st.session_state.get("upload_job")
if job and not follow_import(job):
    st.stop()
import_id = import_shown()
if not import_id and current_tray().uploads:
    look_over(store, current_tray())
    st.stop()
if made := import_id and store.past_import(import_id):
    receipt_and_repairs(store, made)
    st.header("Upload more", anchor=False)
elif import_id:
    st.warning("There is no such import.", icon=":material/link_off:")
saved_call_link()
ways_in()
if view.sample:
    st.caption("The other pages show invented sample campaigns until you save a call of your own.")
connected_sources(store)
past_imports(store)
