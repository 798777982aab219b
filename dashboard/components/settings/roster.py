"""Adding a roster file, which is shown first, and taking rosters away again."""

from functools import partial
from io import BytesIO

import streamlit as st

from auditors.analytics.dimensions import dimension_text
from auditors.errors import InputError
from auditors.labels import counted
from auditors.output.exports import MEDIA_TYPES, write_table
from auditors.readers import Upload
from auditors.readers.tables.roster import RosterTable, read_roster
from dashboard.components.actions import confirm, reporting
from dashboard.components.file_boxes import file_box
from dashboard.components.view import View
from dashboard.components.widgets import download_button

_PROBLEMS_SHOWN = 8


def roster_panel(view: View) -> None:
    """The file box, or what a file that was brought would add."""
    with st.card("Roster"):
        st.caption(
            "A CSV or workbook with a row for each agent, headed like `agent, name, team`, or for each call, like "
            "`call id, csat`. It adds what calls lack, to later calls too. A newer roster corrects an older one."
        )
        if table := st.session_state.get("roster_brought"):
            _preview(view, table)
        else:
            file_box("Roster file", "roster", _load, disabled=view.sample)
            _problems(st.session_state.pop("roster_problems", []))
        _saved(view)


def _load(file: Upload) -> None:
    try:
        st.session_state.roster_brought = read_roster(file)
    except InputError as error:
        raise InputError(f"That file was not added: {error}.") from None


def _preview(view: View, table: RosterTable) -> None:
    def add() -> str:
        added = view.store.add_roster(table)
        st.session_state.roster_brought, st.session_state.roster_problems = None, added.problems
        return added.text

    gives = ["names"] if any(row.name for row in table.rows) else []
    gives += map(dimension_text, table.rows[0].details)
    rows = counted(len(table.rows), "call" if table.by_call else "agent")
    st.markdown(f"This roster has **{rows}**, and gives: {', '.join(gives) or 'nothing'}.")
    _problems(table.problems)
    with st.container(horizontal=True):
        st.button("Add this roster", on_click=reporting(add), type="primary")
        st.button("Cancel", key="roster_cancelled", on_click=partial(st.session_state.update, roster_brought=None))


def _problems(problems: list[str]) -> None:
    if problems:
        more = len(problems) - _PROBLEMS_SHOWN
        st.warning("Some of it is left out.", icon=":material/warning:")
        st.text("\n".join(problems[:_PROBLEMS_SHOWN] + [f"And {more:,} more."] * (more > 0)))


def _saved(view: View) -> None:
    def clear(part: str) -> str:
        view.store.clear_roster(part)
        return f"Cleared the roster of {part}."

    roster, calls = view.data.roster, view.store.rostered_calls()
    with st.container(horizontal=True):
        if roster.entries:
            file, (header, rows) = BytesIO(), roster.table()
            write_table(dict.fromkeys(header, "text"), rows, "csv", file)
            download_button("Download", file.getvalue(), "roster.csv", MEDIA_TYPES["csv"])
            if st.button("Clear the roster"):
                consequence = "This forgets every agent's name and details, and undoes all merges. No call is erased."
                confirm(consequence, "Clear them", partial(clear, "agents"))
        if calls and st.button(f"Clear details of {counted(calls)}"):
            confirm(
                "This forgets what rosters said of single calls. No call is erased.",
                "Clear them",
                partial(clear, "calls"),
            )
