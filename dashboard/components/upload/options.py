"""How the files are to be read: the campaign, the columns of each table, dates and sides."""

from functools import cache
from typing import NamedTuple
from zoneinfo import available_timezones

import streamlit as st
from msgspec import structs
from streamlit.delta_generator import DeltaGenerator

from auditors.grader import Grader
from auditors.readers import Columns, ReadOptions
from dashboard.components.address import viewer_zone
from dashboard.components.markup import note
from dashboard.components.upload.sources import shown_name
from dashboard.components.upload.tables import FilesWithOneHeader, choose_columns, show_understood
from dashboard.components.upload.tray import Tray
from dashboard.components.upload.work import Lot
from dashboard.components.widgets import lasting_selectbox

_DATE_ORDERS = {"Day first: 03/04 is 3 April": True, "Month first: 03/04 is 4 March": False}
_TABLES_SHOWN = 6


class Choices(NamedTuple):
    lots: list[Lot]
    bring_back_erased: bool
    needs_date_order: bool
    is_doubtful: bool  # so that the import comes after a look at some table


def choose(tray: Tray, campaigns: list[str], grader: Grader, asked: DeltaGenerator) -> Choices:
    """Ask what the files leave open, in the row `asked` and under it, and give each lot of them its options."""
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
    more = asked.popover("More options", icon=":material/tune:")
    tables = sorted(enumerate(tray.tables.values()), key=lambda numbered: numbered[1].preview.clear)
    panels = [_table_panel(table, number) for number, table in tables[:_TABLES_SHOWN]]
    ambiguous = [panel for panel in panels if panel.table.with_columns(panel.columns).ambiguous_dates]
    with ambiguous[0].results if ambiguous else more:
        day_first = _date_order(is_needed=bool(ambiguous))
    with more:
        options = _more_options(ReadOptions(campaign=(campaign or "").strip() or None, day_first=day_first))
        bring_back = st.checkbox("Bring back calls that were erased", key="upload_erased", persist_state="session")

    as_found = [*tray.others, *(upload for _, table in tables[_TABLES_SHOWN:] for upload in table.uploads)]
    lots = []
    for table, columns, results in panels:
        lot = Lot(table.uploads, structs.replace(options, columns=columns))
        with results:
            show_understood(table.understood(lot.options), grader)
        if columns == Columns():
            as_found += table.uploads
        else:
            lots.append(lot)
    return Choices(
        [Lot(as_found, options), *lots] if as_found else lots,
        bring_back_erased=bring_back,
        needs_date_order=bool(ambiguous) and day_first is None,
        is_doubtful=any(panel.table.is_doubtful() for panel in panels),
    )


class _Panel(NamedTuple):
    table: FilesWithOneHeader
    columns: Columns
    results: DeltaGenerator  # filled once every option is known


def _table_panel(table: FilesWithOneHeader, number: int) -> _Panel:
    """It opens on what was understood, or on the question that must be answered first."""
    preview, is_doubtful = table.preview, table.is_doubtful()
    title = "Check how this table is read" if is_doubtful else "How this table is read"
    if not preview.clear:
        title = "Which column tells the calls apart?" if preview.columns.text else "Which column holds what was said?"
    with st.expander(title, expanded=is_doubtful, icon=":material/table:"):
        sheet = f", sheet {preview.sheet}" if preview.sheet and not preview.clear else ""
        more = len(table.uploads) - 1
        alike = f". {more:,} more with the same header will be read alike." if more else ""
        st.html(note(shown_name(table.uploads[0]), sheet, alike))
        if not preview.clear:
            return _Panel(table, choose_columns(table, number), st.container())
        results = st.container()
        with st.expander("Choose other columns", icon=":material/view_column:"):
            return _Panel(table, choose_columns(table, number), results)


def _date_order(is_needed: bool) -> bool | None:
    order = lasting_selectbox(
        "Does the day or the month come first in the dates?" if is_needed else "Order of dates",
        _DATE_ORDERS,
        index=None,
        key="upload_dates",
        help="A date that could be either is never guessed.",
        placeholder="Choose one" if is_needed else "As the files show",
        width=380 if is_needed else "stretch",
    )
    return _DATE_ORDERS.get(order or "")


def _more_options(options: ReadOptions) -> ReadOptions:
    zone = lasting_selectbox(
        "Time zone of times that name none",
        _zones(),
        index=None,
        key="upload_zone",
        placeholder=f"Yours: {viewer_zone()}",
    )
    label = st.text_input(
        "The agent's label",
        key="upload_label",
        help="The name that stands before the agent's words, if the files do not say who the agent is.",
        placeholder="Such as Speaker 2",
        persist_state="session",
    )
    together = st.checkbox(
        "Keep all rows with one id together",
        key="upload_together",
        help="For tickets that run over days. Otherwise a new call begins with another campaign, or after six hours.",
        persist_state="session",
    )
    return structs.replace(
        options,
        agent_label=label.strip() or None,
        time_zone=zone,
        default_time_zone=viewer_zone(),
        keep_rows_together=together,
    )


@cache
def _zones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)]
