"""How every page begins: its title, the mark on sample calls, the filters and what to know about the calls."""

from collections.abc import Sequence
from typing import NoReturn

import streamlit as st

from auditors import analytics
from auditors.analytics import Filters
from dashboard.components import stores
from dashboard.components.address import read_filters
from dashboard.components.downloads import report_download
from dashboard.components.filter_bar import filter_bar
from dashboard.components.measure.today import today_panel
from dashboard.components.navigation import link
from dashboard.components.regrading import regrade_if_due
from dashboard.components.tuning import tune_process
from dashboard.components.view import View
from dashboard.roles import may, visitor


def open_page(
    title: str,
    lead: str,
    *,
    filters: bool = True,
    drilled: bool = False,
    keep: Sequence[str] = (),
    mark: bool = True,
    report: bool = False,
) -> View:
    """Draw the top of a page.

    `filters` shows the filter bar, `mark` the notice on samples, and `report` the report's download. Only a `drilled`
    page obeys the URL's verdicts, words and other narrowings. The URL parameters to `keep` outlast a change of filters.
    """
    tune_process()
    heading = st.container(horizontal=True, vertical_alignment="center")
    with heading.container(gap=None):
        st.title(title, anchor=False)
        st.caption(lead)
    chosen, problems = read_filters()
    stores.apply_retention()
    sample = stores.showing_samples()
    view = View(stores.shown_store(sample), sample, chosen if drilled else chosen.scope())
    with st.container():  # always there, so that what follows keeps its place and its state
        if sample and mark:
            _sample_mark()
        for problem in problems:
            st.warning(problem, icon=":material/link_off:")
        regrade_if_due(view)
        if not may("see_all") and not len(view.data):
            _no_own_calls()
        if filters:
            filter_bar(view, keep)
    if report and len(view.calls):
        with heading:
            report_download(view)
    return view


def open_chart_page(
    title: str, lead: str, *, keep: Sequence[str] = (), report: bool = False, today: bool = False
) -> View:
    """Draw the top of a page of figures, which ends there if no call is graded. `today` says who is waiting, first."""
    view = open_page(title, lead, keep=keep, report=report)
    if today:
        today_panel(view.calls)
    if not len(view.calls):
        nothing_matches()
        st.stop()
    coverage(view)
    if not view.calls.count("graded"):
        if view.calls.count("stale"):
            st.info("The charts appear once these calls are regraded.")
        else:
            st.info("None of these calls has a grade, so there is nothing to chart. Each one's card says why.")
            link("calls", "See these calls", view.filters, icon=":material/call:")
        st.stop()
    return view


def nothing_matches(hint: str = "") -> None:
    """What to do next when no call passes the filters."""
    with st.container(border=True):
        st.subheader("No calls match these filters", anchor=False)
        st.caption(f"Remove a filter, or widen the dates. {hint}")
        st.button("Clear the filters", on_click=st.query_params.clear, type="primary")


def coverage(view: View) -> None:
    """How many calls the page rests on, and links to those that are set apart or need care."""
    summary = analytics.summary(view.calls)
    with st.container(horizontal=True, gap="small", key="coverage"):
        link("calls", summary.text, view.filters)
        for notice in summary.notices:
            link("calls", notice.text, notice.filters)


def _no_own_calls() -> NoReturn:
    st.subheader("No calls under your name yet", anchor=False)
    st.text(
        f"You are listed as “{visitor().agent}”. If your calls name you otherwise, tell whoever runs this dashboard."
    )
    st.stop()


def _sample_mark() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="sample_mark"):
        st.markdown("**Sample campaigns.** These calls are invented. They give way to yours, and never mix with them.")
        link("upload", "Upload your calls", Filters(), icon=":material/upload:")
