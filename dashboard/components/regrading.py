"""Calls that older rules graded are graded again as soon as anyone looks. Until then they enter no figure."""

import threading
from dataclasses import dataclass, field

import streamlit as st

from auditors.labels import counted
from auditors.running.background import Task
from auditors.store import Store, regrade
from dashboard.components import stores
from dashboard.components.errors import boundary
from dashboard.components.jobs import MOST_TO_WAIT_FOR, share_done, watch
from dashboard.components.view import View
from dashboard.roles import may


@dataclass
class _Regrade:
    """The one regrade that all viewers watch."""

    task: Task[int] | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def running(self) -> Task[int]:
        with self.lock:
            self.task = self.task or Task(Store.open, regrade)
            return self.task

    def forget(self) -> None:
        with self.lock:
            if self.task and self.task.finished:
                self.task = None


@st.cache_resource(show_spinner=False)
def _shared() -> _Regrade:
    return _Regrade()


def regrade_if_due(view: View) -> None:
    """Regrade a few calls on the spot or start on many, with progress either way. Call it before using the view."""
    store = stores.unguarded(view.store)
    if not (stale := stores.dataset(store).select().count("stale")):
        _shared().forget()
        _finish_wiping(store, store.location)
    elif view.sample or (stale <= MOST_TO_WAIT_FOR and not _shared().task):
        _regrade_here(store, stale)
    elif (task := _shared().running()).finished:
        # Starting again unasked could go on for ever: on a full disk, or beside a dashboard with other rules.
        with boundary():
            task.result()
        st.warning(
            f"{_some(stale).capitalize()} still to regrade, and in no rate until then.", icon=":material/update:"
        )
        st.button("Regrade now", on_click=_shared().forget)
    else:
        watch(task, f"{_text(stale)} Until it ends, the figures leave out those not yet done.", can_stop=False)


@st.cache_resource(show_spinner=False)
def _finish_wiping(_store: Store, location: str) -> None:
    """Once for each start: a regrade that was killed after its last call has yet to wipe what it masked."""
    with boundary():
        regrade(_store)


@boundary()
def _regrade_here(store: Store, stale: int) -> None:
    place = st.empty()

    def show(done: int, total: int) -> None:
        place.progress(share_done(done, total), _text(stale))

    regrade(store, progress=show)
    place.empty()


def _text(stale: int) -> str:
    return f"Regrading {_some(stale)} under the current rules."


def _some(stale: int) -> str:
    return counted(stale) if may("see_all") else "calls"
