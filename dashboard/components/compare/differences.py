"""Every measure on two sets of calls, with a plain sentence on whether each difference could be chance."""

import streamlit as st

from auditors import analytics
from auditors.analytics import Difference
from auditors.analytics.comparison import VERDICT_TEXTS
from auditors.output import charts
from dashboard.components.compare.sides import choose_sides
from dashboard.components.measure.figures import basis_link, measure_help
from dashboard.components.measure.panels import clickable_chart, panel_grid
from dashboard.components.view import View


def comparison_tab(view: View) -> None:
    """The pickers for two sides, and a panel for each measure, the real differences first."""
    sides = choose_sides(view)
    if sides is None:
        return
    if sides.a == sides.b:
        st.info("A and B are the same. Change one of them.", icon=":material/info:")
        return
    comparison = analytics.compare(view.data.select(sides.a), view.data.select(sides.b))
    with panel_grid():
        for difference in sorted(
            comparison.differences.values(), key=lambda found: list(VERDICT_TEXTS).index(found.verdict)
        ):
            _difference_panel(difference, sides.names)
        with st.card("How to read this"):
            st.caption("\n\n".join([" ".join(comparison.notes), analytics.CAUTION]))


def _difference_panel(difference: Difference, names: tuple[str, str]) -> None:
    measure, sides = difference.measure, {"A": difference.a, "B": difference.b}
    with st.card(measure.label, help=measure_help(measure), key=f"difference_{measure.name}") as card:
        card.header_extras.badge(
            VERDICT_TEXTS[difference.verdict], color="blue" if difference.verdict == "real" else "gray"
        )
        with st.container(gap="xxsmall"):
            if difference.verdict != "too_few":
                st.markdown(f"**{difference.text}** from A to B :gray[({difference.interval_text})]")
            st.caption(difference.sentence)
        minor = measure.shown_with and difference.verdict == "chance"
        if difference.a.total and difference.b.total and not minor:
            chart = charts.comparison_chart(difference, names)
            clickable_chart(chart, measure.name, f"{measure.label}, A and B", lambda side: sides[side].filters)
        with st.container(gap=None):
            for name, estimate in sides.items():
                interval = f"{estimate.text} ({estimate.interval_text}), " if estimate.total else ""
                basis_link(estimate, f"**{name}** {interval}")
