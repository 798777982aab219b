"""The pickers for the two sides of a comparison. Like the filters, the sides live in the URL."""

from functools import partial
from heapq import nlargest
from typing import Any, NamedTuple

import streamlit as st

from auditors import analytics
from auditors.analytics import Filters, Selection, name_text
from auditors.analytics.days import FIRST_DAY, LAST_DAY
from auditors.analytics.filters import DIMENSIONS
from dashboard.components.address import set_filters
from dashboard.components.clock import days_text
from dashboard.components.widgets import mirroring, switch

SIDE_PARAMS = ("a", "b")
_KINDS = {"campaign": "Campaigns", "agent": "Agents", "version": "Versions", "period": "Periods"}


class Sides(NamedTuple):
    a: Filters
    b: Filters
    names: tuple[str, str]  # users' text


def choose_sides(calls: Selection) -> Sides | None:
    """Show the pickers. The other filters apply to both sides. None, with the reason shown, if there are not two."""
    filters = calls.filters  # callbacks outlive the run, and must not keep its calls in memory
    asked = st.query_params.get("by", "")
    by = asked if asked in _KINDS else _likely_kind(calls)
    switch("Compare two", _KINDS, **mirroring("compare_by", by, lambda kind: set_filters(filters, by=kind)))
    return _two_periods(calls) if by == "period" else _two_names(calls, by)


def _likely_kind(calls: Selection) -> str:
    return next((kind for kind in ("campaign", "version", "agent") if len(calls.names(kind)) > 1), "period")


def _two_names(calls: Selection, by: str) -> Sides | None:
    field, filters = DIMENSIONS[by], calls.filters
    sizes = calls.data.select(filters.replace(**{field: ()})).sizes(by)
    names = list(sizes)
    if len(names) < 2:
        _nothing_to_compare(f"These calls do not have two {field}.")
        return None
    largest = nlargest(2, names, key=lambda name: (bool(name), sizes[name]))
    likely = [*getattr(filters, field), *sorted(largest, key=names.index)]
    likely = [name for name in dict.fromkeys(likely) if name in names]
    asked = {side: name for side in SIDE_PARAMS if (name := st.query_params.get(side)) in names}
    spare = (name for name in likely if name not in asked.values())
    chosen = {side: asked[side] if side in asked else next(spare) for side in SIDE_PARAMS}

    def apply() -> None:
        set_filters(filters, by=by, a=st.session_state.side_a, b=st.session_state.side_b)

    with st.grid(2, min_column_width=150):
        for side, name in chosen.items():
            st.session_state[f"side_{side}"] = name
            st.selectbox(side.upper(), names, format_func=partial(name_text, by), key=f"side_{side}", on_change=apply)
    a, b = chosen.values()
    return Sides(filters.only(by, a), filters.only(by, b), (name_text(by, a), name_text(by, b)))


def _two_periods(calls: Selection) -> Sides | None:
    if calls.span is None:
        _nothing_to_compare("These calls have no dates.")
        return None
    usual, filters = analytics.periods(calls), calls.filters
    chosen = {
        "a": _asked_period("a", filters) or (usual.before.filters if usual else None),
        "b": _asked_period("b", filters) or (usual.now.filters if usual else None),
    }

    def apply(side: str, key: str) -> None:
        if len(days := st.session_state[key]) == 2:  # else only the first day has been picked so far
            periods = chosen | {side: filters.replace(start=min(days), end=max(days))}
            asked = {name: period and f"{period.start}/{period.end}" for name, period in periods.items()}
            set_filters(filters, by="period", **asked)

    with st.grid(2, min_column_width=220):
        for side, period in chosen.items():
            days: list[Any] = [period.start, period.end] if period else []
            key = f"period_{side}_{'_'.join(map(str, days))}"
            st.date_input(
                side.upper(), days, FIRST_DAY, LAST_DAY, key=key, on_change=apply, args=[side, key], format="YYYY-MM-DD"
            )
    if (a := chosen["a"]) and (b := chosen["b"]):
        return Sides(a, b, (days_text(a.start, a.end), days_text(b.start, b.end)))
    st.info("Pick the days of both periods.", icon=":material/info:")
    return None


def _asked_period(side: str, filters: Filters) -> Filters | None:
    first, _, last = st.query_params.get(side, "").partition("/")
    asked, problems = Filters.from_params({"from": first, "to": last})
    return None if problems else filters.replace(start=asked.start, end=asked.end)


def _nothing_to_compare(cause: str) -> None:
    st.info(f"{cause} Compare by something else, widen the filters, or upload more calls.", icon=":material/info:")
