"""The campaigns that a check or a phrase is limited to. None stands for all."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from auditors.analytics import name_text
from dashboard.components.view import View

_shown = partial(name_text, "campaign")


def choose_campaigns(view: View, key: str, chosen: Sequence[str] = ()) -> None:
    """Those already `chosen` are offered even if they have no calls yet."""
    names = dict.fromkeys([*view.data.select().names("campaign"), *chosen])
    st.multiselect("Campaigns", list(names), list(chosen), _shown, key=key, placeholder="All campaigns")


def scope_text(campaigns: Sequence[str]) -> str:
    return ", ".join(map(_shown, campaigns)) or "all campaigns"
