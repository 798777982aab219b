"""Many groups at once: a ranking with intervals, and how calls ended under each verdict."""

from typing import Literal

import streamlit as st

from auditors import analytics
from auditors.analytics import MEASURES, Filters, Selection, Series
from dashboard.components.measure.figures import measure_help
from dashboard.components.measure.panels import amount_switch, table_chart
from dashboard.components.navigation import follow
from dashboard.components.widgets import lasting_selectbox

_RANKED: tuple[Literal["agent", "campaign", "version"], ...] = ("agent", "campaign", "version")
_AUDITORS: tuple[Literal["politeness", "apology"], ...] = ("politeness", "apology")


def ranking_tab(calls: Selection) -> None:
    """Agents, campaigns or versions in order of one measure."""
    named = next((place for place, kind in enumerate(_RANKED) if any(calls.names(kind))), 0)
    measures = [name for name, measure in analytics.shown_measures(calls).items() if measure.judges_agent]
    with st.grid(3, min_column_width=150):
        by = lasting_selectbox("Rank", _RANKED, named, format_func=lambda name: f"{name.capitalize()}s", key="rank_by")
        measure = lasting_selectbox("On", measures, format_func=lambda name: MEASURES[name].label, key="rank_on")
        order = lasting_selectbox("Order", ["Best first", "Worst first"], key="rank_order")
    if not any(calls.names(by)):
        st.info(f"These calls do not name their {by}.", icon=":material/info:")
        return
    table = analytics.ranking(calls, measure, by, worst_first=order == "Worst first")
    st.caption(f":material/front_hand: {analytics.CAUTION}")
    with st.card(table.title, caption=f"{order}, with 95% intervals.", help=measure_help(table.measure)):
        table_chart(table, calls.filters, "ranking")
        if not table.problem:
            with st.expander("The whole ranking, as a table"):
                _ranking_table(table, calls.filters)


def _ranking_table(table: Series, filters: Filters) -> None:
    def open_calls() -> None:
        if cells := st.session_state.ranking_table["selection"]["cells"]:
            follow("calls", filters.narrowed(table.rows["drill"].iloc[cells[0][0]]))

    names = {"rank": "Rank", "group": table.by.capitalize(), "text": table.title, "interval": "95% interval"}
    st.dataframe(
        table.rows[[*names, "basis"]],
        column_config=names | {"basis": "Calls"},
        hide_index=True,
        placeholder="–",
        key="ranking_table",
        on_select=open_calls,
        selection_mode="single-cell",
        alt=f"Ranking on {table.title}",
    )


def outcomes_tab(calls: Selection) -> None:
    """The outcomes of the calls under each verdict, worded as association."""
    if not any(calls.names("outcome")):
        st.info(
            "These calls carry no outcome. Add an `outcome` field to the files to see it here.", icon=":material/info:"
        )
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
