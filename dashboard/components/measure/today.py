"""How many calls need someone today, and why."""

import streamlit as st

from auditors import analytics
from auditors.analytics import Selection
from auditors.labels import LABELS
from dashboard.components.navigation import link


def today_panel(calls: Selection) -> None:
    """The count, with a link for each reason. It stands out only while some call is waiting."""
    today = analytics.today(calls)
    meaning = f"{analytics.CONDITIONS['today'].label.meaning} A signal can be missed."
    with st.container(gap="xxsmall", key="today" if today.calls else "today_clear"):
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.markdown(f"**{today.text}**", help=meaning, width="content")
            for reason in today.reasons:
                link("calls", f"{LABELS[reason.name].symbol} {reason.text}", reason.filters)
            if today.calls:
                st.space("stretch")
                link("calls", "Read them" if today.calls > 1 else "Read it", today.filters, icon=":material/call:")
        if today.notices:
            with st.container(horizontal=True, gap="small"):
                for notice in today.notices:
                    link("calls", notice.text, notice.filters)
