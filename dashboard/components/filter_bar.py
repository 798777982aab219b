"""The pickers for campaign, agent, version and dates that stand above a page."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial

import streamlit as st

from auditors.analytics import Filters, name_text
from auditors.analytics.days import FIRST_DAY, LAST_DAY
from auditors.analytics.filters import DIMENSIONS
from dashboard.components.address import set_filters
from dashboard.components.clock import days_text
from dashboard.components.view import View
from dashboard.components.widgets import mirroring

_RECENT_DAYS = (7, 28, 91)

Apply = Callable[[Filters], None]


def filter_bar(view: View, keep: Sequence[str] = ()) -> None:
    """Show the view's filters. A change drops the URL's other parameters, but for those to `keep`."""

    def apply(filters: Filters) -> None:
        set_filters(filters, **{name: st.query_params.get(name) for name in keep})

    everything = view.data.select(Filters(timezone=view.filters.timezone))
    with st.grid(4, min_column_width=150, gap="xsmall", key="filter_bar"):
        for dimension in ("campaign", "agent", "version"):
            _names_picker(dimension, everything.names(dimension), view.filters, apply)
        _dates_picker(everything.span, view.filters, apply)


def _names_picker(dimension: str, names: list[str], filters: Filters, apply: Apply) -> None:
    field = DIMENSIONS[dimension]
    chosen = list(getattr(filters, field))
    st.multiselect(
        dimension.capitalize(),
        list(dict.fromkeys(names + chosen)),
        format_func=partial(name_text, dimension),
        placeholder=f"All {field}",
        label_visibility="collapsed",
        disabled=not any(names) and not chosen,
        select_all=False,
        **mirroring(f"filter_{dimension}", chosen, lambda picked: apply(filters.replace(**{field: picked}))),
    )


def _dates_picker(span: tuple[date, date] | None, filters: Filters, apply: Apply) -> None:
    def apply_typed() -> None:
        start, end = st.session_state.filter_start, st.session_state.filter_end
        if start and end and start > end:  # the day that was just set wins
            start, end = (start, None) if start != filters.start else (None, end)
        apply(filters.replace(start=start, end=end))

    st.session_state.filter_start, st.session_state.filter_end = filters.start, filters.end
    is_set = bool(filters.start or filters.end)
    label = days_text(filters.start, filters.end) if is_set else "All dates"
    with st.popover(label, icon=":material/date_range:", width="stretch", disabled=not (span or is_set), wrap=False):
        with st.container(horizontal=True, gap="xsmall"):
            st.button("All dates", on_click=apply, args=[filters.replace(start=None, end=None)])
            for days in _RECENT_DAYS if span else ():
                assert span
                recent = filters.replace(start=max(span[1] - timedelta(days - 1), FIRST_DAY), end=span[1])
                st.button(f"Latest {days} days", on_click=apply, args=[recent])
        with st.container(horizontal=True):
            for name, key in (("First day", "filter_start"), ("Last day", "filter_end")):
                st.date_input(name, None, FIRST_DAY, LAST_DAY, key=key, on_change=apply_typed, format="YYYY-MM-DD")
        covered = f"The calls run from {days_text(*span)}. " if span else ""
        st.caption(f"{covered}Days are in the time zone {filters.timezone}.")
