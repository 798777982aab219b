"""The dashboard's entry script: `streamlit run dashboard/app.py`."""

from pathlib import Path

import streamlit as st

from dashboard.access import account_menu, require_access
from dashboard.components.errors import boundary
from dashboard.components.navigation import chosen_page, follow_if_asked, menu
from dashboard.components.view import page_run

ASSETS = Path(__file__).parent / "assets"

page = chosen_page()
st.set_page_config(f"{page.title} · Call conduct", ASSETS / "icon.svg", layout="wide", initial_sidebar_state=220)
for sheet in sorted(ASSETS.glob("*.css")):
    st.html(sheet)
with boundary():
    require_access()
    st.logo(ASSETS / "icon.svg")
    menu()
    account_menu()
    follow_if_asked()
    with page_run(page.title):
        page.run()
