"""A review's note while it is being typed. It outlasts other calls and pages, and is never dropped without a word."""

from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from auditors.analytics import Filters
from auditors.store import Store
from dashboard.components import stores
from dashboard.components.address import number_in_url
from dashboard.components.card.fixes import copyable
from dashboard.components.markup import div
from dashboard.components.navigation import link
from dashboard.transfers import UNGUARDED

# Streamlit sends a text only when its box is left, which is too late for Back, a reload or a tap on a link.
_GUARD_TYPING = """<script>if (!window.guardsNotes) {
  window.guardsNotes = true;
  const box = () => document.querySelector(".st-key-review textarea");
  const typed = () => box() && box().value.trim() !== document.querySelector(".saved-note")?.textContent.trim();
  const send = () => box()?.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", ctrlKey: true, bubbles: true}));
  let pause;
  addEventListener("input", (event) => {
    if (event.target !== box()) return;
    clearTimeout(pause);
    if (!event.isComposing) pause = setTimeout(send, 700);
  });
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || !event.isTrusted || event.ctrlKey || event.metaKey || !typed()) return;
    event.preventDefault();
    event.stopPropagation();
    setTimeout(() => link.click(), 300);
  }, true);
  addEventListener("beforeunload", (event) => {
    if (typed() || document.querySelector(".unsaved-note")) event.preventDefault();
  });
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
    """Have the browser send the note at each pause and before a link, and ask before a reload would lose it."""
    st.html(div("saved-note", note.saved))
    st.html(_GUARD_TYPING, unsafe_allow_javascript=True)


def unsaved_notes() -> None:
    """In the sidebar, the way back to each note that was left unsaved on another call."""
    notes, open_key = _notes(), number_in_url("call")
    for place in [place for place, note in notes.items() if place[1] != open_key and not note.is_unsaved]:
        del notes[place]
    if not (left := {place: note for place, note in notes.items() if place[1] != open_key}):
        return
    store = stores.shown_store(stores.showing_samples())
    with st.sidebar.container(gap="xsmall", border=True):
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
            copyable(note.text)


def _notes() -> dict[tuple[str, int], Note]:
    notes: dict[tuple[str, int], Note] = st.session_state.setdefault("review_notes", {})
    return notes
