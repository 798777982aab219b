"""Which call each visitor has open, so that reviewers are dealt different ones. Each server knows only its own."""

import time
from collections.abc import Callable
from threading import RLock
from typing import NamedTuple
from uuid import uuid4

import numpy as np
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from auditors.analytics import Selection
from auditors.store import Store
from dashboard.access import reviewer

HELD_FOR = 15 * 60  # seconds after the last action, so that a forgotten tab keeps no call from the others

_lock = RLock()


class _Hold(NamedTuple):
    location: str
    key: int
    reviewer: str | None
    session_id: str
    since: float


def with_colleagues(store: Store) -> set[int]:
    """The keys of the calls that others have open."""
    tab, me, holds = _tab(), reviewer(), _holds()
    with _lock:
        for other, held in list(holds.items()):
            has_lapsed = time.monotonic() - held.since > HELD_FOR
            if has_lapsed or not runtime.get_instance().is_active_session(held.session_id):
                del holds[other]
        others = [held for other, held in holds.items() if other != tab and not (me and held.reviewer == me)]
    return {held.key for held in others if held.location == store.location}


def hold(store: Store, key: int) -> bool:
    """Make a call this tab's, in place of any other. False if a colleague had it first."""
    with _lock:
        release()
        if key in with_colleagues(store) or not (run := get_script_run_ctx()):
            return False
        _holds()[_tab()] = _Hold(store.location, key, reviewer(), run.session_id, time.monotonic())
        return True


def release() -> None:
    with _lock:
        _holds().pop(_tab(), None)


def deal(calls: Selection, pick: Callable[[Selection], int | None]) -> int | None:
    """Hold the call that `pick` chooses among those that no colleague has open."""
    store = calls.data.store
    with _lock:
        key = pick(calls.where(~np.isin(calls.data.facts["key"], list(with_colleagues(store)))))
        if key is not None:
            hold(store, key)
        return key


@st.cache_resource(show_spinner=False)
def _holds() -> dict[str, _Hold]:
    return {}


def _tab() -> str:
    return str(st.session_state.setdefault("tab_id", uuid4().hex))
