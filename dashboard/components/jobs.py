"""A visitor's work on the store: done on the spot if it is light, else in another process, behind a progress bar."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import streamlit as st

from auditors.running.background import Task
from auditors.store import Store

MOST_TO_WAIT_FOR = 2000  # calls; about a second's work, which is what another process takes to start

Result = TypeVar("Result")


class Job(Generic[Result]):
    """Runs `work(store, *arguments)`. Keep it in the session's state, where it outlasts reruns and other pages."""

    def __init__(self, store: Store, work: Callable[..., Result], *arguments: Any, heavy: bool) -> None:
        self._task = Task(Store.open, work, *arguments) if heavy else None  # it opens the user's store
        if not self._task:
            self._result = work(store, *arguments)

    def under_way(self, text: str, *, can_stop: bool = True) -> bool:
        """Whether the work is still going on, in which case its progress is drawn."""
        if not self._task or self._task.finished:
            return False
        watch(self._task, text, can_stop)
        return True

    def stop(self) -> None:
        """End work whose result nobody wants any more."""
        if self._task:
            self._task.cancel()

    def result(self) -> Result:
        """What the work gave. Raises what stopped it."""
        return self._task.result() if self._task else self._result


def share_done(done: int, total: int) -> float:
    """How far to fill a progress bar."""
    return min(done / (total or 1), 1.0)


@st.fragment(run_every=0.4)
def watch(task: Task[Any], text: str, can_stop: bool) -> None:
    """Draw a task's progress, and run the page again once it ends."""
    if task.finished:
        st.rerun()
    share = share_done(*task.progress)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(share, f"{text} {share:.0%}")
        if can_stop:
            st.button("Stop", on_click=task.cancel, icon=":material/stop_circle:")
