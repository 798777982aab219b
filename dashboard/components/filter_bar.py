"""The pickers for campaign, agent, version, fields and dates that stand above a page."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Literal

import streamlit as st

from auditors.analytics import Filters, Selection, name_text
from auditors.analytics.days import FIRST_DAY, LAST_DAY
from auditors.analytics.dimensions import dimension_text, dimension_title
from dashboard.components.address import SPLIT, set_filters, viewer_zone
from dashboard.components.clock import days_text
from dashboard.components.view import View
from dashboard.components.widgets import mirroring
from dashboard.roles import may

_IN_SIGHT = ("campaign", "agent", "version", "field:team")
_RECENT_DAYS = (7, 28, 91)
_FEWEST_COLUMNS = 4  # so that a lone picker does not span the page

Apply = Callable[[Filters], None]


def filter_bar(view: View, keep: Sequence[str] = ()) -> None:
    """Show the view's filters. A change drops the URL's other parameters, but for those to `keep`."""

    def apply(filters: Filters) -> None:
        kept = [*keep, *(name for name in st.query_params if name.startswith(SPLIT))]
        set_filters(filters, **{name: st.query_params.get(name) for name in kept})

    filters = view.filters
    everything = view.data.select(Filters(timezone=filters.timezone))
    used = [each for each in view.dimensions if each != "agent" or may("see_all")]  # an agent's would hold one name
    offered = dict.fromkeys([*used, *(each for each in filters.picks() if each != "outcome")])
    in_sight = [dimension for dimension in offered if dimension in _IN_SIGHT]
    others = [dimension for dimension in offered if dimension not in _IN_SIGHT]
    with st.grid(
        max(len(in_sight) + 1 + bool(others), _FEWEST_COLUMNS), min_column_width=140, gap="xsmall", key="filter_bar"
    ):
        for dimension in in_sight:
            _names_picker(dimension, everything, filters, apply, "collapsed")
        if everything.span or filters.start or filters.end:
            _dates_picker(everything.span, filters, apply)
        if others:
            picked = [dimension_title(dimension) for dimension in others if filters.named(dimension)]
            kind: Literal["primary", "secondary"] = "primary" if picked else "secondary"
            label = ", ".join(picked) or "More"
            with st.popover(label, icon=":material/tune:", type=kind, width="stretch", wrap=False, key="more_filters"):
                for dimension in others:
                    _names_picker(dimension, everything, filters, apply, "visible")


def _names_picker(
    dimension: str, everything: Selection, filters: Filters, apply: Apply, label: Literal["visible", "collapsed"]
) -> None:
    names = everything.data.facts.remember(("offered", dimension), lambda: everything.names(dimension))
    chosen = list(filters.named(dimension))
    st.multiselect(
        dimension_title(dimension),
        list(dict.fromkeys(names + chosen)),
        format_func=partial(name_text, dimension),
        placeholder=f"All {dimension_text(dimension)}s" if dimension in _IN_SIGHT else "Any",
        label_visibility=label,
        select_all=False,
        **mirroring(f"filter_{dimension}", chosen, lambda picked: apply(filters.picking(dimension, picked))),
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
    icon = None if is_set else ":material/date_range:"  # the days need the room
    with st.popover(label, icon=icon, width="stretch", wrap=False):
        with st.container(horizontal=True, gap="xsmall"):
            st.button("All dates", on_click=apply, args=[filters.replace(start=None, end=None)])
            if span:
                for days in _RECENT_DAYS:
                    recent = filters.replace(start=max(span[1] - timedelta(days - 1), FIRST_DAY), end=span[1])
                    st.button(f"Latest {days} days", on_click=apply, args=[recent])
        with st.container(horizontal=True):
            for name, key in (("First day", "filter_start"), ("Last day", "filter_end")):
                st.date_input(name, None, FIRST_DAY, LAST_DAY, key=key, on_change=apply_typed, format="YYYY-MM-DD")
        covered = f"The calls run from {days_text(*span)}. " if span else ""
        st.caption(f"{covered}Days are in the time zone {filters.timezone}.")
        if filters.timezone != (own := viewer_zone()):
            st.button("Use my own time zone", on_click=apply, args=[filters.replace(timezone=own)], type="tertiary")
