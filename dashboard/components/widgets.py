"""Streamlit's widgets, in the forms that several pages use."""

from collections.abc import Callable, Collection, Iterable, Mapping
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


def pager(name: str, number: int, pages: int, turn_to: Callable[[int], None]) -> None:
    """The way to a list's other pages, if it has any."""
    if pages > 1:
        key = f"{name}_{number}_of_{pages}"  # a new widget for each page, so that the URL alone decides
        st.pagination(pages, default=number, key=key, on_change=lambda: turn_to(st.session_state[key]))


def name_picker(kind: str, names: Collection[str], **options: Any) -> str | None:
    """The agent or campaign to change. If that one goes, the box is left empty, so no other is changed by mistake."""
    state, key = st.session_state, f"{kind}_to_change"
    name = state.pop(f"{kind}_moved_to", state.get(key, next(iter(names), None)))
    state[key] = name if name in names else None
    return st.selectbox(kind.capitalize(), list(names), None, key=key, **options)


def pick_name(kind: str, name: str) -> None:
    """Move a `name_picker` to this name, as after a rename or a merge."""
    st.session_state[f"{kind}_moved_to"] = name
