"""How often reviewers keep the machine's verdicts, by verdict and by rule."""

import pandas as pd
import streamlit as st

from auditors import analytics
from auditors.analytics import Filters, percent
from auditors.labels import counted
from dashboard.components.calls.sections import QUEUE
from dashboard.components.markup import div, note, strong
from dashboard.components.measure.panels import panel_grid
from dashboard.components.navigation import link
from dashboard.components.rule_names import rule_text
from dashboard.components.view import View

_ROWS_AT_FIRST = 9


def agreement_tables(view: View) -> None:
    """Both tables. Each count leads to its calls."""
    agreement = analytics.agreement(view.calls)
    st.subheader(agreement.text, anchor=False)
    if not agreement.reviewed:
        link("calls", "Go to the review queue", view.filters.having_also(QUEUE), icon=":material/rate_review:")
        return
    st.caption(" ".join(agreement.notes))
    with panel_grid():
        with st.card(
            "By verdict", caption="What the machine said, and how often a reviewer kept it.", height="content"
        ):
            _rows(agreement.by_verdict, view.filters)
        with st.card("By rule", caption="The calls on which each rule fired, most overridden first.", height="content"):
            _rows(agreement.by_rule[:_ROWS_AT_FIRST], view.filters)
            if len(rest := agreement.by_rule[_ROWS_AT_FIRST:]):
                with st.expander(counted(len(rest), "more rule"), type="compact"):
                    _rows(rest, view.filters)


def _rows(table: pd.DataFrame, filters: Filters) -> None:
    for row in table.to_dict("records"):
        interval = (
            "too few to judge" if row["too_few"] else f"95% interval {percent(row['low'])} to {percent(row['high'])}"
        )
        kept = f"Kept {row['agreed']:,} of {row['count']:,} ({percent(row['share'])}; {interval})"
        is_verdict = row["name"].isupper()
        name = f"{row['auditor'].capitalize()} › {row['label']}" if is_verdict else rule_text(row["name"])
        with st.container(gap=None):
            st.html(div("", strong(name), note(kept), title=row["label"]))
            with st.container(horizontal=True, gap="small"):
                link("calls", f"{row['count']:,} reviewed", filters.narrowed(row["drill"]))
                if row["overridden"]:
                    link("calls", f"{row['overridden']:,} overridden", filters.narrowed(row["overridden_drill"]))
