"""The filters in the page's URL, which is the only place that holds them."""

from contextlib import suppress

import streamlit as st

from auditors.analytics import PARAMS, Filters
from auditors.errors import AuditorsError

SPLIT = "split_"  # begins the parameter of each chart that was split another way


def viewer_zone() -> str:
    """The browser's time zone, or UTC if it names none that we know."""
    with suppress(AuditorsError):
        return Filters(timezone=st.context.timezone or "UTC").timezone
    return "UTC"


def read_filters() -> tuple[Filters, list[str]]:
    """The URL's filters, and a sentence on each value that had to be left out."""
    params = {name: st.query_params.get_all(name) for name in PARAMS}
    return Filters.from_params(params | {"tz": [viewer_zone(), *params["tz"]]})


def params_of(filters: Filters, **extra: object) -> dict[str, list[str]]:
    """URL parameters. They carry the time zone, so that a link counts the same days wherever it is opened."""
    params = filters.to_params()
    if filters.start or filters.end:
        params["tz"] = [filters.timezone]
    return params | {name: [str(value)] for name, value in extra.items() if value is not None}


def set_filters(filters: Filters, **extra: object) -> None:
    """Replace the URL's parameters. Call it in a callback, or follow it with `st.rerun()`."""
    st.query_params.from_dict(params_of(filters, **extra))


def number_in_url(name: str) -> int | None:
    """A URL parameter that holds a key or a page's number."""
    text = st.query_params.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 19 else None
