"""The pages, and the ways from one to another. Every way carries the filters."""

from typing import NamedTuple, NoReturn

import streamlit as st

from auditors.analytics import Filters
from dashboard.components.address import params_of, read_filters


class _Entry(NamedTuple):
    section: str
    icon: str


PAGES = {
    "overview": _Entry("See", "space_dashboard"),
    "politeness": _Entry("See", "record_voice_over"),
    "apologies": _Entry("See", "handshake"),
    "weight": _Entry("See", "balance"),
    "compare": _Entry("See", "compare_arrows"),
    "calls": _Entry("Act", "call"),
    "coaching": _Entry("Act", "school"),
    "upload": _Entry("Manage", "upload"),
    "settings": _Entry("Manage", "settings"),
}


def chosen_page() -> st.Page:
    """The page that the URL names. Streamlit's own menu is hidden, because its links drop the filters."""
    from pathlib import Path

    pages = [
        st.Page(_script(name), title=name.capitalize(), default=name == "overview")
        for name in PAGES
        if (Path(__file__).parents[1] / _script(name)).exists()
    ]
    return st.navigation(pages, position="hidden")


def menu() -> None:
    """The sidebar's links, which keep the campaigns, agents, versions and dates."""
    scope = read_filters()[0].scope()
    for section in dict.fromkeys(entry.section for entry in PAGES.values()):
        with st.sidebar.container(gap="xxsmall"):
            st.caption(section)
            for name, entry in PAGES.items():
                if entry.section == section:
                    link(name, name.capitalize(), scope, icon=f":material/{entry.icon}:")


def link(
    page: str, label: str, filters: Filters, *, icon: str | None = None, help: str | None = None, **extra: object
) -> None:
    """A link to a page under some filters. The label is Markdown, so it must hold no users' text."""
    from pathlib import Path

    if (Path(__file__).parents[1] / _script(page)).exists():
        st.page_link(_script(page), label=label, icon=icon, help=help, query_params=params_of(filters, **extra))


def go(page: str, filters: Filters, **extra: object) -> NoReturn:
    """Leave for a page under some filters."""
    st.switch_page(_script(page), query_params=params_of(filters, **extra))


def _script(page: str) -> str:
    return f"app_pages/{page}.py"
