"""Headline figures, each with its denominator as a link to the calls behind it."""

from collections.abc import Mapping, Sequence
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from auditors.analytics import CONDITIONS, Estimate, Headline, Measure, Selection, estimates
from auditors.analytics.scorecards import target_for, weight_in_words
from auditors.analytics.tallies import neutral_weight
from auditors.labels import counted
from dashboard.components.navigation import link

COLOURS: dict[str, Literal["red", "blue"]] = {"worse": "red", "better": "blue"}


def measure_help(measure: Measure) -> str:
    """What a measure means, and how far to trust it."""
    return f"{measure.meaning}\n\n{measure.trust}"


def figures(calls: Selection, measures: Sequence[str], counts: Mapping[str, str] | None = None) -> None:
    """A row of measures on all of these calls, then for each condition in `counts` its calls, under a title."""
    found, counts = estimates(calls), counts or {}
    with _row(len(measures) + len(counts)):
        for name in measures:
            figure(found[name], calls)
        for name, title in counts.items():
            _count(calls, name, title, found[measures[0]].measure)


def figure(estimate: Estimate, calls: Selection) -> None:
    """One measure of these calls, with its interval."""
    with st.container(gap="xxsmall"):
        st.metric(estimate.measure.label, _value(estimate, calls), help=measure_help(estimate.measure))
        _yardstick(estimate, calls)
        if estimate.total:
            st.caption("Too few calls to go by" if estimate.too_few else f"95% interval {estimate.interval_text}")
        basis_link(estimate)


def headlines(shown: Sequence[Headline], calls: Selection) -> None:
    """A row of measures against the period before. Only a change beyond chance is coloured."""
    with _row(len(shown)):
        for headline in shown:
            if headline.before is None:
                figure(headline.now, calls)
            else:
                _against(headline, headline.before, calls)


def basis_link(estimate: Estimate, prefix: str = "") -> None:
    """As in 37 of 300 graded calls, leading to the 37."""
    if estimate.count:
        link("calls", prefix + estimate.basis, estimate.filters)
    else:
        st.caption(prefix + estimate.basis)


def _value(estimate: Estimate, calls: Selection) -> str:
    return (not estimate.measure.is_rate and weight_in_words(estimate, calls)) or estimate.text


def _yardstick(estimate: Estimate, calls: Selection) -> None:
    """What to hold the figure against: its target or, for a weight, plain wording."""
    if target := target_for(estimate.measure, calls):
        missed = target.missed_by(estimate)
        st.caption(f"Target {target.text}" + ("" if missed is None else ": **missed**" if missed else ": met"))
    elif estimate.total and not estimate.measure.is_rate and (neutral := neutral_weight(calls)) is not None:
        st.caption(f"{estimate.text} (plain wording: {estimate.measure.text(neutral)})")


def _row(size: int) -> DeltaGenerator:
    return st.grid(size, min_column_width=160, border=True, key="figures")


def _count(calls: Selection, condition: str, title: str, related: Measure) -> None:
    label, count = CONDITIONS[condition].label, calls.count(condition, "graded")
    with st.container(gap="xxsmall"):
        st.metric(title, f"{count:,}", help=f"{label.meaning}\n\n{related.trust}")
        st.caption(f"of {counted(calls.count('graded'), 'graded call')}")
        if count:
            link("calls", f"See the {counted(count)}", calls.filters.having_also(condition, "graded"))


def _against(headline: Headline, before: Estimate, calls: Selection) -> None:
    with st.container(gap="xxsmall"):
        st.metric(
            headline.measure.label,
            _value(headline.now, calls),
            headline.difference_text,
            delta_color=COLOURS.get(headline.verdict, "off"),
            help=measure_help(headline.measure),
        )
        st.caption(f"**{headline.verdict_text}**" if headline.verdict in COLOURS else headline.verdict_text)
        _yardstick(headline.now, calls)
        basis_link(headline.now)
        if before.total:
            link("calls", f"Before: {before.text}", before.filters, help=before.basis)
