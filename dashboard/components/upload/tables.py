"""An uploaded table: what the reader makes of it, and the choice of its columns."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd
import streamlit as st
from msgspec import structs

from auditors.call import UNSURE_SIDES, Call
from auditors.card import Card
from auditors.errors import InputError
from auditors.grader import Grader
from auditors.labels import SIDES, counted, shortened
from auditors.readers import Columns, ReadOptions, TablePreview, Upload, preview_table
from auditors.readers.tables.preview import FIRST_ROWS, first_calls
from auditors.text.masking import mask
from dashboard.components.clock import moment_text
from dashboard.components.widgets import lasting_selectbox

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
_ROWS_SHOWN = 5
_OPENING_CHARACTERS = 80


class Understood(NamedTuple):
    """What a table's first rows come to."""

    first: list[Call]
    calls: int
    is_whole: bool
    undated: int
    guessed: int
    split_off: int


@dataclass
class FilesWithOneHeader:
    """Files that share a header, and so a choice of columns. Each look at them is taken once."""

    preview: TablePreview  # before any choice
    uploads: list[Upload] = field(default_factory=list)
    _previews: dict[tuple[Columns, int], TablePreview] = field(default_factory=dict)
    _understood: dict[ReadOptions, Understood] = field(default_factory=dict)

    def with_columns(self, columns: Columns) -> TablePreview:
        """The first file's top, and whether any file's dates leave their order open."""
        if (key := (columns, len(self.uploads))) not in self._previews:
            found = [self._preview_of(upload, columns) for upload in self.uploads]
            self._previews[key] = structs.replace(found[0], ambiguous_dates=any(one.ambiguous_dates for one in found))
        return self._previews[key]

    def understood(self, options: ReadOptions) -> Understood:
        if options not in self._understood:
            try:
                calls, is_whole = first_calls(self.uploads[0], options)
            except InputError:  # the import names the file, with the cause
                calls, is_whole = [], True
            self._understood[options] = Understood(
                calls[:_ROWS_SHOWN],
                len(calls),
                is_whole,
                undated=sum(call.started_at is None for call in calls),
                guessed=sum(call.sides in UNSURE_SIDES or not _has_agent(call) for call in calls),
                split_off=sum(call.split_off for call in calls),
            )
        return self._understood[options]

    def is_doubtful(self) -> bool:
        """Whether the reader, left to itself, has to guess or to ask. Choices do not change it."""
        if self.preview.doubtful or not self.preview.clear or self.with_columns(Columns()).ambiguous_dates:
            return True
        understood = self.understood(ReadOptions())
        return bool(understood.guessed or understood.split_off)

    def _preview_of(self, upload: Upload, columns: Columns) -> TablePreview:
        if upload is self.uploads[0] and columns == Columns():
            return self.preview
        try:
            return preview_table(upload, ReadOptions(columns=columns)) or self.preview
        except InputError:
            return self.preview


def choose_columns(table: FilesWithOneHeader, number: int) -> Columns:
    """The table's top, and only the choices that differ from the reader's, so that it still finds the rest."""
    preview, chosen = table.preview, {}
    names = ["", *preview.header]
    top = st.container()
    with st.grid(5, min_column_width=150):
        for name, label in _COLUMNS.items():
            found = getattr(preview.columns, name)
            if found not in names:
                found = ""
            choice = lasting_selectbox(
                label,
                names,
                index=names.index(found),
                format_func=lambda header: mask(header) or "(none)",
                key=f"upload_column_{number}_{name}",
                help=_HELP.get(name),
            )
            if choice != found:
                chosen[name] = choice
    shown = table.with_columns(Columns(**chosen))
    shown = shown if shown.header == preview.header else preview  # the choice is for this sheet
    rows = pd.DataFrame(shown.rows[:_ROWS_SHOWN]).rename(columns=str)
    headers = {str(at): mask(name) for at, name in enumerate(shown.header)}  # speech, if the table has none
    top.dataframe(rows, hide_index=True, column_config=headers, alt="The table's first rows, masked")
    return Columns(**chosen)


def show_understood(understood: Understood, grader: Grader) -> None:
    """How many calls there are, what is unsure in them, and the first few as they would be stored."""
    if not understood.calls:
        return
    within = "" if understood.is_whole else f" in the first {FIRST_ROWS:,} rows"
    doubts = {
        "without a date": understood.undated,
        "where it is not sure who the agent is: More options takes the agent's label": understood.guessed,
        "split from earlier rows with the same id: More options can keep them together": understood.split_off,
    }
    notes = "".join(f"\n- {count:,} {doubt}" for doubt, count in doubts.items() if count)
    st.markdown(f"**Read as {counted(understood.calls)}{within}**{notes}")
    rows = [
        {
            "Call": card.call_id,
            "Started": moment_text(card.started_at),
            "Turns": len(card.turns),
            "The agent says": _opening(card, "agent"),
            "The customer says": _opening(card, "callee"),
            "Sides": SIDES[card.sides].text,
            "Campaign": card.campaign or "",
        }
        for card in grader.grade_many(understood.first)
    ]
    started = {"Started": st.column_config.TextColumn(width=150)}  # it may be empty at first
    st.dataframe(rows, hide_index=True, column_config=started, alt="The first calls, as they would be stored")


def _has_agent(call: Call) -> bool:
    return not call.turns or any(turn.speaker == "agent" for turn in call.turns)


def _opening(card: Card, speaker: str) -> str:
    return shortened(next((turn.text for turn in card.turns if turn.speaker == speaker), ""), _OPENING_CHARACTERS)
