"""Which calls, worst first? The list, the review queue and each call's card."""

import streamlit as st

from dashboard.components.agreement import agreement_tables
from dashboard.components.call_finder import finder, list_order, narrowing_chips, section_switch
from dashboard.components.call_list import call_list, queue_heading, start_at_the_top
from dashboard.components.markup import use_styles
from dashboard.components.open_call import open_call
from dashboard.components.page import open_page

is_open = "call" in st.query_params
view = open_page(
    "Calls",
    "Which calls need a look, and what was said in them?",
    filters=not is_open,
    drilled=True,
    keep=("order", "show"),
)
use_styles()
start_at_the_top()
order = list_order(view.filters)

if is_open:
    open_call(view, order)
    st.stop()

section = section_switch(view)
if section == "agreement":
    narrowing_chips(view.filters)
    agreement_tables(view)
    st.stop()

finder(view, order)
narrowing_chips(view.filters)
if section == "queue":
    queue_heading(view, order)
call_list(view, order)
