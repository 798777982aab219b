"""Charts in titled panels. A click on any mark lists the calls behind it."""

from collections.abc import Callable
from functools import partial

import altair as alt
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from auditors import analytics
from auditors.analytics import By, ChartData, Filters, Selection
from auditors.analytics.dimensions import dimension_text, dimension_title
from auditors.analytics.field_scores import Auditor, has_scores, score_fields, scores
from auditors.analytics.tallies import FAINT_NOTE
from auditors.labels import counted
from auditors.output import charts
from dashboard.components.address import SPLIT
from dashboard.components.errors import boundary
from dashboard.components.navigation import follow
from dashboard.components.widgets import switch

_SPLIT_TITLES = {"all": "Overall", "time": "Over time"}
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
    splits = ["all", *calls.data.dimensions, *["time"] * bool(calls.span)]
    chosen = _choice_in_url(key, splits)
    by = chosen or (by if by in splits else otherwise)
    table = table_by(by)
    if table.problem and table.over_time and not chosen:
        by, table = otherwise, table_by(otherwise)
    with st.card(table.title, caption=caption, help=table.trust) as card:
        _menu(card.header_extras, key, by, splits)
        table_chart(table, calls.filters, key)


def trends_panel(calls: Selection, measure: str) -> None:
    """A measure over time for each campaign or, within one campaign, each agent. Left out if there is no such trend."""
    key, splits = f"{measure}_trends", calls.data.dimensions
    chosen = _choice_in_url(key, splits)
    by = chosen or ("campaign" if len(calls.names("campaign")) > 1 else "agent")
    if not (calls.span and (chosen or len(calls.names(by)) > 1)):
        return
    table = analytics.trends(calls, measure, by, _MOST_TRENDS)
    if chosen or not table.problem:
        amount = "Percent" if _as_shares() else "Number"
        caption = f"{amount} of each {dimension_text(by)}'s calls, {table.by} by {table.by}."
        with st.card(table.title, caption=caption, help=table.trust) as card:
            _menu(card.header_extras, key, by, splits)
            table_chart(table, calls.filters, key)


def scores_panel(calls: Selection, auditor: Auditor) -> None:
    """One auditor's verdicts against a number that the calls bear. Left out unless some of these have one."""
    fields = [field for field in score_fields(calls.data) if has_scores(calls, field)]
    if fields:
        key = f"{auditor}_scores"
        field = _choice_in_url(key, fields) or fields[0]
        table = scores(calls, field, auditor)
        with st.card(table.title, caption="With its 95% interval. Association, not cause.", help=table.trust) as card:
            if len(fields) > 1:
                _menu(card.header_extras, key, field, fields, dimension_title)
            table_chart(table, calls.filters, key)


def _split_title(by: By) -> str:
    return _SPLIT_TITLES.get(by) or f"By {dimension_text(by)}"


def _choice_in_url(key: str, choices: list[By]) -> By | None:
    chosen = st.query_params.get(SPLIT + key)
    return chosen if chosen in choices else None


def _menu(
    place: DeltaGenerator, key: str, by: By, choices: list[By], title: Callable[[By], str] = _split_title
) -> None:
    def choose() -> None:
        st.query_params[SPLIT + key] = st.session_state[SPLIT + key]

    place.menu_button(title(by), choices, format_func=title, key=SPLIT + key, on_click=choose, type="tertiary")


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
