"""How calls ended under each verdict."""

from typing import Literal

import streamlit as st

from auditors import analytics
from auditors.analytics import Selection
from dashboard.components.measure.panels import amount_switch, table_chart

_AUDITORS: tuple[Literal["politeness", "apology"], ...] = ("politeness", "apology")


def outcomes_tab(calls: Selection) -> None:
    """The outcomes of the calls under each verdict, worded as association."""
    if not any(calls.names("outcome")):
        st.info("These calls carry no outcome. Widen the filters to take in those that do.", icon=":material/info:")
        return
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        if len(calls.names("campaign")) > 1:
            st.caption("Campaigns differ in their outcomes too. For a fairer look, pick one campaign above.")
        amount_switch()
    for auditor in _AUDITORS:
        table = analytics.outcomes(calls, auditor)
        with st.card(table.title, caption=table.trust, help=analytics.BREAKDOWNS[auditor].trust):
            st.text(table.sentence)
            table_chart(table, calls.filters, f"outcomes_{auditor}")
