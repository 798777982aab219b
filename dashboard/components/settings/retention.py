"""How long calls are kept."""

from functools import partial

import streamlit as st

from auditors.labels import counted, retention_text
from auditors.store import Store
from dashboard.components.actions import confirm, reporting
from dashboard.components.errors import boundary
from dashboard.components.settings.wiping import wiping


def retention_panel(store: Store) -> None:
    """Set the retention period after a count and a confirmation, or switch it off."""
    days = store.retention_days()
    with st.card("Retention period", caption=retention_text(days)):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            # Given bounds, the box would answer a number outside them with the one that it held before.
            chosen = st.number_input(
                "Days to keep a call", value=days, step=1, key=f"retention_{days}", placeholder="No limit", width=200
            )
            asked = st.button("Set the period", key="set_retention")
            if days:
                st.button("Switch off", key="retention_off", on_click=reporting(partial(_keep_for, store, None)))
        st.caption("A call without a date is as old as its import. Backups and downloads are not touched.")
    if not asked:
        return
    if chosen is None:
        st.warning("Type a number of days first.")
    else:
        _ask(store, chosen)


@boundary()
def _ask(store: Store, days: int) -> None:
    too_old = len(store.past_retention(days))
    now = f"This erases {counted(too_old)} now." if too_old else "No call is that old yet."
    confirm(
        f"{now} From now on, every call is erased with its reviews once it is {counted(days, 'day')} old. "
        "That cannot be undone.",
        "Set the period",
        partial(_keep_for, store, days),
    )


def _keep_for(store: Store, days: int | None) -> str:
    with wiping():
        erased = store.set_retention(days)
    return f"Erased {counted(erased)}. {retention_text(days)}" if erased else retention_text(days)
