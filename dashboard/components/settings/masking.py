"""The one choice in masking: whether the customer's name is hidden too."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from auditors.labels import MASKING_NOTICE
from auditors.settings import Settings
from dashboard.components.actions import reporting
from dashboard.components.settings import draft
from dashboard.components.view import View


def masking_tab(view: View, settings: Settings) -> None:
    with st.card("Masking"):
        st.caption(MASKING_NOTICE)
        key = f"mask_callee_name_{settings.mask_callee_name}"  # so that it follows a draft that is dropped
        st.toggle(
            "Mask the customer's name too",
            settings.mask_callee_name,
            key=key,
            on_change=reporting(partial(_choose, view, not settings.mask_callee_name)),
        )
        st.caption(
            "The name is found where the customer gives it or the agent uses it, so some are missed. Saving hides it "
            "in the stored calls for good: turning this off again brings no name back."
        )


def _choose(view: View, hidden: bool) -> None:
    text = "Mask the customer's name, in stored calls for good" if hidden else "Stop masking the customer's name"
    draft.propose(view, text, partial(replace, mask_callee_name=hidden))
