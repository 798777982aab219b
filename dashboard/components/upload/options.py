"""How the files are to be read: the campaign, the columns of each table, dates and sides."""

from functools import cache
from zoneinfo import available_timezones

import pandas as pd
import streamlit as st
from msgspec import structs
from streamlit.delta_generator import DeltaGenerator

from auditors.readers import Columns, ReadOptions
from auditors.text.masking import mask
from dashboard.components.markup import note
from dashboard.components.upload.sources import shown_name
from dashboard.components.upload.tray import FilesWithOneHeader, Tray
from dashboard.components.upload.work import Lot
from dashboard.components.widgets import lasting_selectbox

_DATE_ORDERS = {"Day first: 03/04 is 3 April": True, "Month first: 03/04 is 4 March": False}
_COLUMNS = {
    "text": "What was said",
    "speaker": "Who spoke",
    "call_id": "Call id",
    "started_at": "Start time",
    "campaign": "Campaign",
    "agent": "Agent's name",
    "version": "Prompt version",
    "outcome": "Outcome",
    "duration": "Duration",
}
_HELP = {
    "speaker": "Choose one if each row is a turn. Leave it empty if each row holds a whole call.",
    "call_id": "Where each row is a turn, rows with the same id make one call.",
}
_TABLES_SHOWN = 6


def choose_lots(tray: Tray, campaigns: list[str], asked: DeltaGenerator) -> list[Lot]:
    """Ask what the files leave open, in the row `asked` and under it, and give each lot of them its options."""
    ambiguous = any(table.preview.ambiguous_dates for table in tray.tables.values())
    campaign = asked.selectbox(
        "Campaign",
        campaigns,
        index=None,
        key="upload_campaign",
        help="Left empty, each call keeps the campaign that its file names, or else takes its folder's name.",
        placeholder="From the files, or type a name",
        accept_new_options=True,
        width=260,
        persist_state="session",
    )
    if ambiguous:
        with asked:
            day_first = _date_order("Day or month first?")
    with asked.popover("More options", icon=":material/tune:"):
        if not ambiguous:
            day_first = _date_order("As the files show")
        zone = lasting_selectbox("Time zone of times that name none", _zones(), key="upload_zone")
        label = st.text_input(
            "The agent's label",
            key="upload_label",
            help="The name that stands before the agent's words, if the files do not say who the agent is.",
            placeholder="Such as Speaker 2",
            persist_state="session",
        )
    options = ReadOptions(
        campaign=(campaign or "").strip() or None,
        agent_label=label.strip() or None,
        day_first=day_first,
        time_zone=zone,
    )

    as_found, lots = list(tray.others), []
    tables = sorted(enumerate(tray.tables.values()), key=lambda numbered: numbered[1].preview.clear)
    for place, (number, table) in enumerate(tables):
        columns = _columns(table, number) if place < _TABLES_SHOWN else Columns()
        if columns == Columns():
            as_found += table.uploads
        else:
            lots.append(Lot(table.uploads, structs.replace(options, columns=columns)))
    return [Lot(as_found, options), *lots] if as_found else lots


def _date_order(placeholder: str) -> bool | None:
    order = lasting_selectbox(
        "Order of dates",
        _DATE_ORDERS,
        index=None,
        key="upload_dates",
        help="A date that could be either is never guessed: its call is kept without one.",
        placeholder=placeholder,
        width=260,
    )
    return _DATE_ORDERS.get(order or "")


def _columns(table: FilesWithOneHeader, number: int) -> Columns:
    """Only the choices that differ from the reader's, so that it still finds the rest."""
    preview, chosen = table.preview, {}
    title = "Columns" if preview.clear else "Which column holds what was said?"
    with st.expander(title, expanded=not preview.clear, icon=":material/table:"):
        alike = f" and {len(table.uploads) - 1:,} more with the same header" if len(table.uploads) > 1 else ""
        st.html(note(f"The top of {shown_name(table.uploads[0])}{alike}, masked."))
        rows = pd.DataFrame(preview.rows[:5])
        headers = {str(at): mask(name) for at, name in enumerate(preview.header)}  # speech, if the table has none
        st.dataframe(rows.rename(columns=str), hide_index=True, column_config=headers, alt="The table's first rows")
        with st.grid(5, min_column_width=150):
            for name, label in _COLUMNS.items():
                found = getattr(preview.columns, name) or ""
                names = ["", *preview.header]
                choice = lasting_selectbox(
                    label,
                    names,
                    index=names.index(found) if found in names else 0,
                    format_func=lambda header: mask(header) or "(none)",
                    key=f"upload_column_{number}_{name}",
                    help=_HELP.get(name),
                )
                if choice != (found if found in names else ""):
                    chosen[name] = choice
    return Columns(**chosen)


@cache
def _zones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)]
