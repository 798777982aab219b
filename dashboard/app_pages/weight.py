"""How deferential are our agents?"""

from functools import partial

import streamlit as st

from auditors import analytics
from dashboard.components.measure.figures import figures
from dashboard.components.measure.panels import charts_heading, measure_panel, panel, panel_grid, split_panel
from dashboard.components.measure.turn_weights import bluntest_turns_panel, sentence_panel
from dashboard.components.page import open_chart_page

view = open_chart_page("Weight", "How deferential are our agents, from 0 (blunt) to 1 (very deferential)?")
calls = view.calls

figures(
    calls,
    ["weight"],
    counts={"low_agent_turn": "Calls with a blunt agent turn", "low_callee_turn": "Calls with a blunt customer turn"},
)

charts_heading("Across calls", calls)
with panel_grid():
    panel(analytics.weight_distribution(calls), calls.filters, "spread", "A call weighs the mean of its agent's turns.")
    measure_panel(calls, "weight", "time", "The mean, with its 95% interval.")
    measure_panel(calls, "weight", "campaign", "The mean, with its 95% interval.")
    split_panel(
        calls,
        partial(analytics.weight_drivers, calls),
        "drivers",
        "all",
        "Hedges and formality raise it, and directives lower it.",
    )

st.header("Turn by turn", anchor=False)
with panel_grid():
    bluntest_turns_panel(calls)
    sentence_panel(view.grader)
