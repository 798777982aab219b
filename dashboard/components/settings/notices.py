"""How the notices to each address are going. Addresses are set outside the dashboard, and never shown."""

import streamlit as st

from auditors.errors import AuditorsError
from auditors.output.notices import Delivery, last_deliveries, send_test
from auditors.output.notices.addresses import dashboard_url, time_zone
from auditors.store import Store
from dashboard.components.actions import reporting
from dashboard.components.clock import moment_text
from dashboard.components.errors import show_problem
from dashboard.components.markup import div, note, strong

_WHAT_IS_SENT = (
    "Each address hears once of a call that needs someone today and of a real change for the worse, and gets a digest "
    "on Mondays. A notice holds counts, names of campaigns and agents, and a link, and nothing that was said."
)


def notices_tab(store: Store) -> None:
    """The latest attempt to each address, and a button that tests them all."""
    with st.card("Notices"):
        st.caption(_WHAT_IS_SENT)
        try:
            links = f"Links lead to {dashboard_url()}. Weeks begin in {time_zone().key}."
        except AuditorsError as error:
            show_problem(error)
            return
        for delivery in last_deliveries(store):
            st.html(div("", strong(delivery.to), ": ", _state(delivery)))
        st.html(note(links))
        st.button(
            "Send a test notice", key="test_notice", icon=":material/send:", on_click=reporting(lambda: _test(store))
        )


def _state(last: Delivery) -> str:
    if last.problem:
        return f"✕ Not sent{f' on {moment_text(last.at)}' if last.at else ''}. {last.problem}"
    return f"✓ Last sent on {moment_text(last.at)}." if last.at else "Nothing sent lately."


def _test(store: Store) -> str:
    if failed := [delivery.text for delivery in send_test(store) if delivery.problem]:
        raise AuditorsError("\n".join(failed))
    return "The test notice was sent."
