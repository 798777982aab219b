"""Erasing calls for good, after a count and a confirmation."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

import numpy as np
import streamlit as st

from auditors import analytics
from auditors.analytics import Filters
from auditors.analytics.days import FIRST_DAY, LAST_DAY
from auditors.labels import counted
from auditors.store.phones import HOW_TO_TYPE
from dashboard.components import stores
from dashboard.components.actions import confirm
from dashboard.components.address import viewer_zone
from dashboard.components.clock import moment_text
from dashboard.components.errors import boundary
from dashboard.components.settings.retention import retention_panel
from dashboard.components.settings.wiping import wiping
from dashboard.components.view import View

_LISTED = 10


def erasure_tab(view: View) -> None:
    """Choose calls by phone number, id, words, campaign and age, see which they are, and erase them."""
    if not st.session_state.get("wiping_checked"):
        with boundary():  # it finishes an erasure whose wiping was cut short, though its calls match no more
            stores.own_store().erase([])
            st.session_state.wiping_checked = True
    if view.sample:
        st.info("You have no calls of your own stored, so there is nothing to erase.")
    else:
        _erasure_panel(view)
    retention_panel(stores.own_store())


def _erasure_panel(view: View) -> None:
    with st.card("Erase calls", caption="A call must meet every condition that you fill in."), boundary():
        erasures = st.session_state.get("erasures", 0)
        keys = _matching(view, erasures)
        if keys is None:
            st.caption(
                "Reviews go too, and an erased call stays out of later imports. Backups, downloads and your "
                "own files are not touched."
            )
        elif not keys:
            by_phone = st.session_state[f"erase_phone_{erasures}"].strip()
            st.markdown(f"**No call matches.** {HOW_TO_TYPE if by_phone else ''}")
        else:
            _matches(view, keys)
            if st.button(f"Erase {counted(len(keys))}", key="erase", type="primary", icon=":material/delete:"):
                confirm(
                    f"This erases {counted(len(keys))}, with any reviews. It cannot be undone.",
                    "Erase for good",
                    partial(erase_for_good, partial(view.store.erase, keys)),
                )


def erase_for_good(erase: Callable[[], int]) -> str:
    """Run an erasure, and empty the form."""
    with wiping():
        erased = erase()
    st.session_state.erasures = st.session_state.get("erasures", 0) + 1  # new keys empty the form
    return f"Erased {counted(erased)}."


def _matching(view: View, erasures: int) -> list[int] | None:
    """None until some condition is given, so that an empty form never means every call."""
    with st.grid(5, min_column_width=160):
        phone = st.text_input(
            "Phone number",
            key=f"erase_phone_{erasures}",
            autocomplete="off",
            help="Finds the calls whose id, file name, details or speech held it. What you type is not kept.",
        ).strip()
        call_id = st.text_input(
            "Call id", key=f"erase_id_{erasures}", help="An id that is a phone number can be typed in full."
        ).strip()
        words = st.text_input(
            "Words in the call",
            key=f"erase_words_{erasures}",
            help="All of them, and a phrase in double quotes. Masked numbers and e-mail addresses cannot be found.",
        ).strip()
        campaign = st.selectbox(
            "Campaign",
            view.data.select().names("campaign"),
            index=None,
            format_func=partial(analytics.name_text, "campaign"),
            key=f"erase_campaign_{erasures}",
            placeholder="Any",
        )
        before = st.date_input(
            "Before",
            None,
            FIRST_DAY + timedelta(days=1),
            LAST_DAY,
            key=f"erase_before_{erasures}",
            help="By your own clock. That day's calls are kept, and so are calls without a date.",
        )
    if not (phone or call_id or words or before) and campaign is None:
        return None
    filters = Filters(
        campaigns=() if campaign is None else (campaign,),
        end=before - timedelta(days=1) if before else None,
        timezone=viewer_zone(),
        words=words,
    )
    keys = analytics.ordered_keys(view.data.select(filters), "newest")
    if phone:
        keys = keys[np.isin(keys, view.store.keys_of_phone(phone))]
    if call_id:
        keys = keys[np.isin(keys, view.store.keys_of([call_id]))]
    matching: list[int] = keys.tolist()
    return matching


def _matches(view: View, keys: list[int]) -> None:
    newest = f" These are the newest {_LISTED}." if len(keys) > _LISTED else ""
    st.markdown(f"**{counted(len(keys))} {'matches' if len(keys) == 1 else 'match'}.**{newest}")
    rows = [
        {
            "Call": call.call_id,
            "Campaign": call.campaign or "",
            "Started": moment_text(call.started_at),
            "From": call.source,
        }
        for _, call in view.store.calls(keys[:_LISTED])
    ]
    st.dataframe(rows, hide_index=True, alt="The calls that would be erased")
