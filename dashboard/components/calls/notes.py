"""A review's note while it is being typed. It outlasts other calls and pages, and is never dropped without a word."""

from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from auditors.analytics import Filters
from auditors.store import Store
from dashboard.components import stores
from dashboard.components.address import number_in_url
from dashboard.components.markup import div
from dashboard.components.navigation import link
from dashboard.transfers import UNGUARDED

# The server hears of typing only when the box is left, so the browser compares it with the saved note itself.
_ASK_BEFORE_LEAVING = """<script>onbeforeunload = (event) => {
  const box = document.querySelector(".st-key-review textarea"), saved = document.querySelector(".saved-note");
  const typing = box && saved && box.value.trim() !== saved.textContent.trim();
  if (typing || document.querySelector(".st-key-unsaved_notes")) event.preventDefault();
}</script>"""


@dataclass
class Note:
    """The box of one call."""

    saved: str  # what it began with
    widget: str = field(default_factory=lambda: f"{UNGUARDED}note {uuid4().hex}")
    is_done: bool = False  # saved or discarded, so that the next box starts afresh
    reminded: bool = False

    @property
    def text(self) -> str:
        return str(st.session_state.get(self.widget, self.saved))

    @property
    def is_unsaved(self) -> bool:
        return not self.is_done and self.text.strip() != self.saved.strip()

    def finish(self) -> None:
        self.is_done = True


def note_box(store: Store, key: int, saved: str) -> Note:
    """Draw the box. It keeps what is typed, whatever is `saved` meanwhile."""
    notes, place = _notes(), (store.location, key)
    if place not in notes or notes[place].is_done:
        notes[place] = Note(saved)
    note = notes[place]
    note.reminded = False
    st.text_area("Note", note.saved, key=note.widget, height=68, placeholder="Optional", persist_state="session")
    return note


def leaving_guard(note: Note) -> None:
    """Have the browser ask before a reload or a closed tab loses what is typed."""
    st.html(div("saved-note", note.saved))
    st.html(_ASK_BEFORE_LEAVING, unsafe_allow_javascript=True)


def unsaved_notes() -> None:
    """In the sidebar, the way back to each note that was left unsaved on another call."""
    notes, open_key = _notes(), number_in_url("call")
    for place in [place for place, note in notes.items() if place[1] != open_key and not note.is_unsaved]:
        del notes[place]
    if not (left := {place: note for place, note in notes.items() if place[1] != open_key}):
        return
    store = stores.sample_store() if stores.showing_samples() else stores.own_store()
    with st.sidebar.container(key="unsaved_notes", gap="xsmall", border=True):
        for (location, key), note in left.items():
            st.html(div("users-text unsaved-note", note.text))
            if location == store.location:
                link("calls", "Note not saved", Filters(), icon=":material/edit_note:", call=key)
            st.button("Discard it", key=f"discard {note.widget}", on_click=note.finish, type="tertiary", size="small")
            if not note.reminded:
                st.toast("Your note is not saved yet. The menu leads back to it.", icon=":material/edit_note:")
                note.reminded = True


def hand_back_notes() -> None:
    """Signing in again starts a new session, which will not have them."""
    for note in _notes().values():
        if note.is_unsaved:
            st.caption("This note is not saved. Copy it before you sign in.")
            st.code(note.text, language=None, wrap_lines=True)


def _notes() -> dict[tuple[str, int], Note]:
    notes: dict[tuple[str, int], Note] = st.session_state.setdefault("review_notes", {})
    return notes
