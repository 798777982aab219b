"""Streamlit's widgets, in the forms that several pages use."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import streamlit as st

download_button = partial(st.download_button, on_click="ignore", icon=":material/download:")
# It keeps its choice while other pages are shown.
lasting_selectbox: Callable[..., Any] = partial(st.selectbox, persist_state="session")


def switch(label: str, choices: Iterable[str], **options: Any) -> str:
    """One of a few choices, at first the `default` or the first, unless it is `mirroring`. A mapping gives titles."""
    if isinstance(choices, Mapping):
        options["format_func"] = choices.__getitem__
    if "on_change" not in options:
        options["default"] = options.get("default") or next(iter(choices))
    return str(st.segmented_control(label, list(choices), required=True, label_visibility="collapsed", **options))


def mirroring(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments of a widget that shows a value kept elsewhere, such as in the URL, and hands on a new one."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}
