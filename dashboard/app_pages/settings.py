"""Campaigns, agents, a team's own checks, phrases and model apology, weight profiles, masking, erasure and the log."""

import streamlit as st

from auditors.output.notices import is_set_up
from dashboard.components import stores
from dashboard.components.actions import actions_taken, show_outcome
from dashboard.components.page import open_page
from dashboard.components.scrolling import scroll_up_on_reaching
from dashboard.components.settings import draft
from dashboard.components.settings.activity import activity_tab
from dashboard.components.settings.agents import agents_tab
from dashboard.components.settings.calibration import calibration_panel
from dashboard.components.settings.campaigns import campaigns_tab
from dashboard.components.settings.checks import checks_tab
from dashboard.components.settings.erasure import erasure_tab
from dashboard.components.settings.file import file_tab
from dashboard.components.settings.masking import masking_tab
from dashboard.components.settings.model_apology import model_apology_tab
from dashboard.components.settings.notices import notices_tab
from dashboard.components.settings.phrases import phrases_tab
from dashboard.components.settings.preview import unsaved_changes
from dashboard.components.settings.profiles import choice_panel, in_use_panel
from dashboard.components.settings.targets import targets_tab
from dashboard.components.widgets import switch

view = open_page("Settings", "Make the grading yours. Changes apply to everyone who uses this store.", filters=False)
scroll_up_on_reaching(f"action {actions_taken()}")  # its outcome and its preview are at the top
show_outcome()
unsaved_changes(view)
settings = draft.drafted(view)

parts = [
    "Campaigns",
    "Agents",
    "Targets",
    "Checks",
    "Phrases",
    "Model apology",
    "Weight profiles",
    "Masking",
    "Settings file",
    "Erase",
    *["Notices"] * is_set_up(),
    "Activity",
]
tab = switch("Part of the settings", parts, key="tab", wrap=True, bind="query-params")
with st.container(key=f"tab_{tab}"):
    if tab == "Campaigns":
        campaigns_tab(view, settings)
    elif tab == "Agents":
        agents_tab(view)
    elif tab == "Targets":
        targets_tab(view)
    elif tab == "Checks":
        checks_tab(view, settings)
    elif tab == "Phrases":
        phrases_tab(view, settings)
    elif tab == "Model apology":
        model_apology_tab(view, settings)
    elif tab == "Weight profiles":
        with st.grid(2, min_column_width=380):
            choice_panel(view, settings)
            in_use_panel(view, settings)
        calibration_panel(view, settings)
    elif tab == "Masking":
        masking_tab(view, settings)
    elif tab == "Settings file":
        file_tab(view)
    elif tab == "Erase":
        erasure_tab(view)
    elif tab == "Notices":
        notices_tab(stores.own_store())
    else:
        activity_tab(stores.own_store())
