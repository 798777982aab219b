"""The pages, and the ways from one to another. Every way carries the filters."""

from typing import NamedTuple

import streamlit as st

from auditors.analytics import Filters
from dashboard.components.address import params_of, read_filters
from dashboard.roles import Right, may


class _Entry(NamedTuple):
    section: str
    icon: str
    right: Right = "see_all"


_FRONT = "overview"
PAGES = {
    "overview": _Entry("Measure", "space_dashboard"),
    "conduct": _Entry("Measure", "shield"),
    "politeness": _Entry("Measure", "record_voice_over"),
    "apologies": _Entry("Measure", "handshake"),
    "weight": _Entry("Measure", "balance"),
    "compare": _Entry("Measure", "compare_arrows"),
    "team": _Entry("Improve", "groups", "see_own"),
    "calls": _Entry("Improve", "call", "see_own"),
    "coaching": _Entry("Improve", "school"),
    "upload": _Entry("Manage", "upload", "manage"),
    "settings": _Entry("Manage", "settings", "manage"),
}

# On a narrow screen the menu covers the page, and Streamlit closes it only after a link of its own menu.
_CLOSE_ON_A_PHONE = """<script>document.onclick = (event) => {
  if (innerWidth < 768 && event.target.closest('[data-testid="stSidebar"] a'))
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
}</script>"""

_CLICK_THE_LINK = """<script>(function click(tries) {
  const link = document.querySelector(".st-key-following a");
  if (link) link.click(); else if (tries) setTimeout(click, 20, tries - 1);
})(250)</script>"""


def chosen_page() -> st.Page:
    """The page that the URL names. Streamlit's own menu is hidden, because its links drop the filters."""
    pages = [st.Page(_script(name), title=name.capitalize(), default=name == _FRONT) for name in PAGES]
    return st.navigation(pages, position="hidden")


def require_page(page: st.Page) -> None:
    """End the run unless the visitor's role has this page. The front page leads to the first that it has."""
    pages = _open_pages()
    if page.url_path in pages or (not page.url_path and _FRONT in pages):
        return
    if not page.url_path:
        st.switch_page(_script(next(iter(pages))), query_params=params_of(read_filters()[0].scope()))
    st.title("No access", anchor=False)
    st.text("Your role does not have this page. The menu lists those that it has.")
    st.stop()


def menu() -> None:
    """The sidebar's links, which keep the campaigns, agents, versions and dates."""
    scope = read_filters()[0].scope()
    pages = _open_pages()
    for section in dict.fromkeys(entry.section for entry in pages.values()):
        with st.sidebar.container(gap="xsmall"):
            st.caption(section)
            for name, entry in pages.items():
                if entry.section == section:
                    link(name, _title(name), scope, icon=f":material/{entry.icon}:")
    st.sidebar.html(_CLOSE_ON_A_PHONE, unsafe_allow_javascript=True)


def link(
    page: str, label: str, filters: Filters, *, icon: str | None = None, help: str | None = None, **extra: object
) -> None:
    """A link to a page under some filters, if the visitor has it. The label is Markdown, so no users' text."""
    if may(PAGES[page].right):
        st.page_link(_script(page), label=label, icon=icon, help=help, query_params=params_of(filters, **extra))


def follow(page: str, filters: Filters) -> None:
    """From a callback, leave for a page as a click on a link would, so that Back returns to exactly this one.

    `st.switch_page` cannot: it first writes the new filters into this page's entry in the browser's history.
    """
    st.session_state.following = page, params_of(filters)


def follow_if_asked() -> None:
    """In place of the page, draw the link that `follow` asked for, and click it."""
    if following := st.session_state.pop("following", None):
        page, params = following
        with st.container(key="following"):
            st.page_link(_script(page), label=f"Opening {page.capitalize()}…", query_params=params)
            st.html(_CLICK_THE_LINK, unsafe_allow_javascript=True)
        st.stop()


def _title(page: str) -> str:
    return "My scorecard" if page == "team" and not may("see_all") else page.capitalize()


def _open_pages() -> dict[str, _Entry]:
    return {name: entry for name, entry in PAGES.items() if may(entry.right)}


def _script(page: str) -> str:
    return f"app_pages/{page}.py"
