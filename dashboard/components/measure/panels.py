"""Charts in titled panels. A click on any mark lists the calls behind it."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import altair as alt
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from auditors import analytics
from auditors.analytics import By, ChartData, Filters, Selection
from auditors.analytics.tallies import FAINT_NOTE
from auditors.labels import counted
from auditors.output import charts
from dashboard.components.errors import boundary
from dashboard.components.navigation import follow
from dashboard.components.widgets import switch

SPLITS: dict[By, str] = {
    "all": "Overall",
    "campaign": "By campaign",
    "agent": "By agent",
    "version": "By version",
    "time": "Over time",
}
_MOST_TRENDS = 12  # rows that fit on a screen together with the dates beneath them


def panel_grid() -> DeltaGenerator:
    """Room for panels: two abreast, or one on a narrow screen."""
    return st.grid(2, min_column_width=400)


def charts_heading(title: str, calls: Selection) -> None:
    """The heading above a page's first charts, with how to use them."""
    undated = ""
    if not calls.span:
        undated = " None of these calls has a date, so there are no trends."
    elif count := calls.count("undated"):
        undated = f" Trends leave out the {counted(count)} without a date."
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(gap=None):
            st.header(title, anchor=False)
            st.caption(f"Click any bar, point or cell to see its calls.{undated}")
        amount_switch()


def amount_switch() -> None:
    """The choice between shares and counts, which holds for every chart on every page."""
    switch("Chart as", ["Shares", "Counts"], key="amount", size="small", persist_state="session")


def tally_panel(calls: Selection, breakdown: str, by: By, caption: str) -> None:
    """One of the analytics' breakdowns, first shown split `by` something."""
    split_panel(calls, partial(analytics.tally, calls, breakdown), breakdown, by, caption)


def measure_panel(calls: Selection, measure: str, by: By, caption: str, otherwise: By = "all") -> None:
    """One of the analytics' measures with its interval, first shown split `by` something."""
    split_panel(calls, partial(analytics.series, calls, measure), measure, by, caption, otherwise)


def split_panel(
    calls: Selection, table_by: Callable[[By], ChartData], name: str, by: By, caption: str, otherwise: By = "all"
) -> None:
    """A panel with a menu of the ways to split its calls. If its trend cannot be drawn, it opens `otherwise`."""
    key = f"{name}_{by}"
    choices = st.session_state.setdefault("splits", {})
    splits = [split for split in SPLITS if split != "time" or calls.span]
    by = choices.get(key, by)
    by = by if by in splits else otherwise
    table = table_by(by)
    if table.problem and table.over_time and key not in choices:
        by, table = otherwise, table_by(otherwise)
    with st.card(table.title, caption=caption, help=table.trust) as card:
        card.header_extras.menu_button(
            SPLITS[by],
            splits,
            format_func=SPLITS.__getitem__,
            key=f"split_{key}",
            on_click=lambda: choices.update({key: st.session_state[f"split_{key}"]}),
            type="tertiary",
        )
        table_chart(table, calls.filters, key)


def trends_panel(calls: Selection, measure: str) -> None:
    """A measure over time for each campaign or, within one campaign, each agent. Left out if there is no such trend."""
    by: Literal["campaign", "agent"] = "campaign" if len(calls.names("campaign")) > 1 else "agent"
    table = analytics.trends(calls, measure, by, _MOST_TRENDS) if calls.span and len(calls.names(by)) > 1 else None
    if table and not table.problem:
        caption = f"{'Percent' if _as_shares() else 'Number'} of each {by}'s calls, {table.by} by {table.by}."
        panel(table, calls.filters, f"{measure}_trends", caption)


def panel(table: ChartData, filters: Filters, key: str, caption: str) -> None:
    """A panel of one table."""
    with st.card(table.title, caption=caption, help=table.trust):
        table_chart(table, filters, key)


@boundary()
def table_chart(table: ChartData, filters: Filters, key: str) -> None:
    """The table's chart and notes, or the reason why there is no chart."""
    if table.problem:
        with st.container(horizontal_alignment="center", vertical_alignment="center", height="stretch"):
            st.caption(table.problem, text_alignment="center")
    else:
        chart = charts.chart(table, shares=_as_shares())
        clickable_chart(chart, key, f"{table.title}, in {table.population}", filters.narrowed)
    if notes := [note for note in table.notes if not (table.problem and note == FAINT_NOTE)]:
        st.caption(" ".join(notes))


def clickable_chart(chart: alt.LayerChart, key: str, description: str, behind: Callable[[str], Filters]) -> None:
    """A chart whose marks lead to the calls of `behind(drill)`."""

    def open_calls() -> None:
        if (drill := charts.picked(st.session_state[f"chart_{key}"]["selection"])) is not None:
            follow("calls", behind(drill))

    chart.padding = {"top": 4, "bottom": 2}
    st.altair_chart(chart, width="stretch", on_select=open_calls, key=f"chart_{key}", alt=description)


def _as_shares() -> bool:
    return st.session_state.get("amount") != "Counts"
