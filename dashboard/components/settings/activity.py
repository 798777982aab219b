"""The log of downloads, erasures, restores and changes to the settings."""

import streamlit as st

from auditors.store import Store
from dashboard.components.clock import moment_text

_LISTED = 1000


def activity_tab(store: Store) -> None:
    """The newest entries, of the dashboard and the command alike."""
    with st.card("Activity", caption="Who downloaded, backed up, erased, restored or changed settings. Newest first."):
        rows = [
            {"When": moment_text(each.at), "Who": each.person, "Did": each.action.capitalize(), "What": each.detail}
            for each in store.activity(_LISTED)
        ]
        if not rows:
            st.markdown("Nobody has done any of these yet.")
            return
        st.dataframe(rows, hide_index=True, alt="The activity log")
        if len(rows) == _LISTED:
            st.caption(f"These are the newest {_LISTED:,}. The store's `activity` table has them all.")
