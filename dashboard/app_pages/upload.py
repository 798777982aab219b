"""Files, folders, zips or pasted text in; a card at once for one call, and a receipt for a batch."""

import streamlit as st

from dashboard.components import stores
from dashboard.components.actions import show_outcome
from dashboard.components.page import open_page
from dashboard.components.upload.single import saved_call_link
from dashboard.components.upload.sources import ways_in
from dashboard.components.upload.steps import follow_import, look_over, offer_new_key
from dashboard.components.upload.swapping import earlier_imports, swap_progress
from dashboard.components.upload.tray import current_tray

view = open_page("Upload", "One call gets its card at once. A batch gets a receipt.", filters=False, mark=False)
store = stores.own_store()
show_outcome()
offer_new_key(store)

if swap_progress():
    st.stop()
if job := st.session_state.get("upload_job"):
    follow_import(store, job)
elif current_tray().uploads:
    look_over(store, current_tray())
else:
    saved_call_link()
    ways_in()
    if view.sample:
        st.caption("The other pages show invented sample campaigns until you save a call of your own.")
    else:
        earlier_imports(store)
