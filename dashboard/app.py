"""The dashboard's entry script: `streamlit run dashboard/app.py`."""

from pathlib import Path

import streamlit as st

from auditors.sources.background import BACKGROUND
from dashboard.access import account_menu, require_access
from dashboard.components.calls.notes import hand_back_notes, unsaved_notes
from dashboard.components.calls.open_call import close_call
from dashboard.components.errors import boundary
from dashboard.components.navigation import chosen_page, follow_if_asked, menu, require_page
from dashboard.components.settings.draft import follow_campaigns
from dashboard.components.stores import warm_up
from dashboard.components.typed_dates import apply_dates_on_enter
from dashboard.components.view import page_run

ASSETS = Path(__file__).parent / "assets"

page = chosen_page()
st.set_page_config(f"{page.title} · Call conduct", ASSETS / "icon.svg", layout="wide", initial_sidebar_state=220)
for sheet in sorted(ASSETS.glob("*.css")):
    st.html(sheet)
BACKGROUND.start()
with boundary():
    require_access(hand_back=hand_back_notes)
    st.logo(ASSETS / "icon.svg")
    menu()
    apply_dates_on_enter()
    account_menu()
    unsaved_notes()
    follow_if_asked()
    follow_campaigns()
    if "call" not in st.query_params:
        close_call()
    require_page(page)
    with page_run(page.title):
        page.run()
    warm_up()
