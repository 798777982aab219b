"""Which calls, worst first? The list, the review queue, the audit and each call's card."""

import streamlit as st

from dashboard.components.address import number_in_url
from dashboard.components.calls.agreement import agreement_tables
from dashboard.components.calls.audit_results import audit_section
from dashboard.components.calls.auditing import drawn_call
from dashboard.components.calls.finder import finder, list_order, narrowing_chips
from dashboard.components.calls.listing import call_list
from dashboard.components.calls.open_call import open_call
from dashboard.components.calls.sections import AUDIT, queue_heading, section_switch
from dashboard.components.page import open_page
from dashboard.components.scrolling import scroll_up_on_reaching
from dashboard.roles import may

is_open = "call" in st.query_params
is_audit = st.query_params.get("show") == AUDIT and may("see_all")
view = open_page(
    "Calls",
    "Which calls need a look, and what was said in them?",
    filters=not is_open,
    drilled=not is_audit,  # calls that were picked by their grades could not be judged blind
    keep=("order", "show"),
)
order = list_order(view.filters)

if is_open and is_audit:
    drawn_call(view, number_in_url("call"))
    st.stop()

scroll_up_on_reaching(f"{number_in_url('call')} {number_in_url('p')}")
if is_open:
    open_call(view, order)
    st.stop()

section = section_switch(view)
if section == AUDIT:
    audit_section(view)
    st.stop()
if section == "agreement":
    narrowing_chips(view.filters)
    agreement_tables(view)
    st.stop()

finder(view, order)
narrowing_chips(view.filters)
if section == "queue":
    queue_heading(view, order)
call_list(view, order)
