"""The pass rates of the team's own checks."""

from functools import partial

import streamlit as st

from auditors import analytics
from auditors.analytics import Selection
from auditors.labels import counted
from dashboard.components.markup import div, note, strong
from dashboard.components.measure.panels import panel_grid, split_panel
from dashboard.components.navigation import link
from dashboard.components.widgets import lasting_selectbox


def checks_section(calls: Selection) -> None:
    """Every check's rate, then one of them in charts. Nothing at all for a team that has no checks."""
    if not (rates := analytics.pass_rates(calls)):
        return
    st.header("Our own checks", anchor=False)
    with st.grid(3, min_column_width=240, border=True, key="pass_rates"):
        for rate in rates:
            with st.container(gap="xxsmall"):
                st.html(div("users-text", strong(rate.check), note(rate.text)))
                if rate.failed:
                    link("calls", f"{counted(rate.failed)} failed", rate.filters)
    if names := [rate.check for rate in rates if rate.total]:
        check = lasting_selectbox("Check", names, key="charted_check", width=360) if len(names) > 1 else names[0]
        with panel_grid():
            for by in ("campaign", "time"):
                split_panel(
                    calls, partial(analytics.check_tally, calls, check), "check", by, "Calls that it applies to."
                )
