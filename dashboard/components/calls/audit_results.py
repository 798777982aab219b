"""What random audits found: the corrected rates, the grader's precision and recall, and the calls behind them."""

from collections.abc import Iterable

import streamlit as st

from auditors import analytics
from auditors.analytics import Audit, Filters, Selection, TrueRate, percent
from auditors.analytics.true_rates import HitRate
from auditors.analytics.wording import POPULATIONS
from auditors.labels import counted
from dashboard.components.address import number_in_url, set_filters
from dashboard.components.calls.auditing import audit_button, differences
from dashboard.components.calls.listing import PAGE_SIZE
from dashboard.components.calls.sections import AUDIT
from dashboard.components.clock import moment_text
from dashboard.components.markup import div, dotted, note, strong
from dashboard.components.navigation import link
from dashboard.components.view import View
from dashboard.components.widgets import pager
from dashboard.roles import may

_ON_OVERVIEW = ("bald", "complaint", "unaddressed", "effective")


def true_rates_panel(calls: Selection) -> None:
    """For Overview. It draws nothing until enough of these calls are audited."""
    if not may("see_all") or not (audit := analytics.audit(calls)).rates:
        return
    with st.container(gap="xsmall", key="true_rates"):
        _heading(audit)
        _figures((audit.rates[name] for name in _ON_OVERVIEW), None)
        link("calls", "See the audit", calls.filters, icon=":material/casino:", show=AUDIT)


def audit_section(view: View) -> None:
    """The way into an audit of the view's calls, and its results so far."""
    audit = analytics.audit(view.calls)
    with st.container(horizontal=True, vertical_alignment="center"):
        if may("review") and audit.total:
            audit_button(view, "Go on with the audit" if len(audit.covered) else "Start an audit")
        st.caption(
            "A person judges calls drawn at random, without seeing their grades. "
            "That shows what the machine misses, and what the true rates are."
        )
    chosen = audit.rates.get(st.query_params.get("wrong", ""))
    with st.container(gap="xsmall"):
        _heading(audit)
        if audit.rates:
            _figures([chosen] if chosen else audit.rates.values(), view.filters)
    if audit.judged:
        _judged_calls(audit, chosen, view)


def _heading(audit: Audit) -> None:
    if audit.rates:
        st.header(f"True rates, on {'part of' if audit.is_partial else 'all'} the selected calls", anchor=False)
    st.html(div("users-text", audit.text, *map(note, audit.notes)))


def _figures(rates: Iterable[TrueRate], detailed: Filters | None) -> None:
    with st.grid(4, min_column_width=200 if detailed else 160, border=True, key="true_figures"):
        for rate in rates:
            with st.container(gap="xxsmall"):
                about = f"{rate.measure.meaning}\n\nThe machine's figure, corrected for its errors on the judged calls."
                st.metric(f"{rate.measure.label}, corrected", rate.text, help=about)
                alone = f"Machine alone: {percent(rate.graded)} of {POPULATIONS[rate.measure.base]}"
                st.caption(f"95% interval {rate.interval_text}  \n{alone}")
                if detailed:
                    _accuracy(rate, detailed)


def _accuracy(rate: TrueRate, filters: Filters) -> None:
    def line(name: str, share: HitRate, counts: str, otherwise: str) -> str:
        if not share.of:
            return f"**{name}** is not known: {otherwise}."
        interval = f"{share.low:.0%} to {share.high:.0%}"
        return f"**{name} {share.value:.0%}** ({interval})  \n{counts.format(share.hits, share.of)}"

    st.caption(line("Recall", rate.recall, "The machine found {:,} of {:,}", "reviewers found none"))
    st.caption(line("Precision", rate.precision, "Reviewers confirmed {:,} of {:,}", "the machine marked none"))
    if rate.missed or rate.false_alarms:
        label = f"{len(rate.missed):,} missed, {counted(len(rate.false_alarms), 'false alarm')}"
        link("calls", label, filters, show=AUDIT, wrong=rate.measure.name)


def _judged_calls(audit: Audit, rate: TrueRate | None, view: View) -> None:
    """All of them, the latest first, or those that the machine got wrong for one rate."""
    if rate:
        keys = rate.missed + rate.false_alarms
        st.subheader(f"Missed or wrongly marked: {rate.measure.label.lower()}", anchor=False)
        link("calls", "All rates and judged calls", view.filters, icon=":material/arrow_back:", show=AUDIT)
    else:
        keys = list(reversed(audit.judged))
        st.subheader("Judged calls", anchor=False)
    starts = range(0, len(keys) or 1, PAGE_SIZE)
    number = min(number_in_url("p") or 1, len(starts))
    shown = keys[starts[number - 1] :][:PAGE_SIZE]
    with st.container(gap=None, key="call_list"):
        ids = view.store.call_ids(shown)
        for key in filter(ids.__contains__, shown):
            judgement = audit.judged[key]
            found = differences(judgement.verdicts, audit.machine[key])
            details = dotted([ids[key], judgement.reviewer, moment_text(judgement.judged_at)])
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"call_row_{key}"):
                st.html(div("call-row", div("words", *found or [strong("Same as the machine")], details)))
                link("calls", "Open", view.filters, show=AUDIT, call=key)
    wrong = rate and rate.measure.name
    pager("judged", number, len(starts), lambda page: set_filters(view.filters, show=AUDIT, wrong=wrong, p=page))
