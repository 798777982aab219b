"""The pickers for the two sides of a comparison. Like the filters, the sides live in the URL."""

from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from auditors import analytics
from auditors.analytics import Filters, Selection, name_text
from auditors.analytics.days import FIRST_DAY, LAST_DAY
from auditors.analytics.dimensions import dimension_text, dimension_title
from auditors.analytics.pairs import likely_names, pair_of
from dashboard.components.address import set_filters
from dashboard.components.clock import days_text
from dashboard.components.markup import note
from dashboard.components.view import View
from dashboard.components.widgets import mirroring, switch

SIDE_PARAMS = ("a", "b")
_PLURALS = {
    "campaign": "Campaigns",
    "agent": "Agents",
    "version": "Versions",
    "field:team": "Teams",
    "period": "Periods",
}


class Sides(NamedTuple):
    a: Filters
    b: Filters
    names: tuple[str, str]  # users' text


def choose_sides(view: View) -> Sides | None:
    """Show the pickers. Every filter applies. None, with the reason shown, if there are not two sides."""
    calls, filters = view.calls, view.filters  # callbacks outlive the run, and must not keep its calls in memory
    asked = st.query_params.get("by", "")
    by = asked if asked in (*view.data.dimensions, "period") else _likely_kind(calls)
    is_dated = bool(calls.span or view.data.select().span)
    offered = [*view.dimensions, *["period"] * is_dated, by]
    kinds = {kind: _PLURALS.get(kind) or dimension_title(kind) for kind in offered}

    def choose(kind: str) -> None:
        # With its time zone, a link to two periods counts the same calls wherever it is opened.
        set_filters(filters, by=kind, tz=filters.timezone if kind == "period" else None)

    switch("Compare two", kinds, wrap=True, **mirroring("compare_by", by, choose))
    return _two_periods(calls) if by == "period" else _two_names(calls, by)


def _likely_kind(calls: Selection) -> str:
    return next((kind for kind in ("campaign", "version", "agent") if len(calls.names(kind)) > 1), "period")


def _two_names(calls: Selection, by: str) -> Sides | None:
    filters, names = calls.filters, calls.names(by)
    if len(names) < 2:
        if filters.named(by):
            st.info("The filters leave only one to compare.", icon=":material/info:")
            widen = partial(set_filters, filters.picking(by, ()), by=by, a=names[0])
            st.button(f"Compare it with another {dimension_text(by)}", on_click=widen)
        else:
            _nothing_to_compare(f"These calls all have the same {dimension_text(by)}, or none.")
        return None
    asked = {side: name for side in SIDE_PARAMS if (name := st.query_params.get(side)) in names}
    spare = (name for name in (likely_names(calls, by) if len(asked) < 2 else ()) if name not in asked.values())
    chosen = {side: asked[side] if side in asked else next(spare) for side in SIDE_PARAMS}

    def apply() -> None:
        set_filters(filters, by=by, a=st.session_state.side_a, b=st.session_state.side_b)

    with st.grid(2, min_column_width=150):
        for side, name in chosen.items():
            st.session_state[f"side_{side}"] = name
            st.selectbox(side.upper(), names, format_func=partial(name_text, by), key=f"side_{side}", on_change=apply)
    a, b = chosen.values()
    pair = pair_of(calls, by, a, b)
    if pair.caveat:
        st.html(note(pair.caveat))
    return Sides(pair.a, pair.b, (name_text(by, a), name_text(by, b)))


def _two_periods(calls: Selection) -> Sides | None:
    """B is the dates of the filters, so that those are never shown and ignored."""
    if calls.span is None:
        _nothing_to_compare("These calls have no dates.")
        return None
    usual, filters = analytics.periods(calls), calls.filters
    of_filters = filters.replace(end=filters.end or calls.span[1]) if filters.start else None
    chosen = {
        "a": _asked_period("a", filters) or (usual.before.filters if usual else None),
        "b": of_filters or (not filters.end and _asked_period("b", filters)) or (usual.now.filters if usual else None),
    }

    def apply(side: str, key: str) -> None:
        if len(days := st.session_state[key]) == 2:  # else only the first day has been picked so far
            a, b = (chosen | {side: filters.replace(start=min(days), end=max(days))}).values()
            set_filters(b or filters, by="period", a=a and f"{a.start}/{a.end}")

    with st.grid(2, min_column_width=220):
        for side, period in chosen.items():
            days: list[Any] = [period.start, period.end] if period else []
            key = f"period_{side}_{'_'.join(map(str, days))}"
            label = "A" if side == "a" else "B, which follows the date filter"
            st.date_input(
                label, days, FIRST_DAY, LAST_DAY, key=key, on_change=apply, args=[side, key], format="YYYY-MM-DD"
            )
    a, b = chosen.values()
    if not (a and a.start and a.end and b and b.start and b.end):
        st.info("Pick the days of both periods.", icon=":material/info:")
    elif (first := max(a.start, b.start)) <= (last := min(a.end, b.end)):
        st.info(f"Both periods hold {days_text(first, last)}. Pick two that do not overlap.", icon=":material/info:")
    else:
        return Sides(a, b, (days_text(a.start, a.end), days_text(b.start, b.end)))
    return None


def _asked_period(side: str, filters: Filters) -> Filters | None:
    first, _, last = st.query_params.get(side, "").partition("/")
    asked, problems = Filters.from_params({"from": first, "to": last})
    return None if problems else filters.replace(start=asked.start, end=asked.end)


def _nothing_to_compare(cause: str) -> None:
    st.info(f"{cause} Compare by something else, widen the filters, or upload more calls.", icon=":material/info:")
