"""Exchanging agent and callee after an import: for its unsure calls, or for all of it."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from auditors.analytics import Filters
from auditors.call import UNSURE_SIDES
from auditors.labels import SIDES, SPEAKERS, counted, shortened
from auditors.store import Import, Store
from dashboard.components.errors import boundary
from dashboard.components.jobs import MOST_TO_WAIT_FOR, Job
from dashboard.components.markup import div, strong
from dashboard.components.navigation import link

_OPENING_TURNS, _OPENING_CHARACTERS = 3, 160


def swap_progress() -> bool:
    """Whether a swap is under way. Draws its progress, and says so when it ends."""
    job: Job[int] | None = st.session_state.get("swap_job")
    if not job:
        return False
    if job.under_way("Swapping sides and grading again…", can_stop=False):
        return True
    st.session_state.pop("swap_job", None)
    st.toast(f"Swapped the sides of {counted(job.result())}.", icon=":material/swap_horiz:")
    return False


def unsure_sides(store: Store, made: Import) -> None:
    """For the calls whose agent was guessed, and those whose roles look wrong: an example, and a swap."""
    for sides in UNSURE_SIDES:
        # Once they are swapped they are no longer marked, but can still be swapped back.
        if (held := f"upload_{sides}_{made.import_id}") not in st.session_state:
            st.session_state[held] = _keys_with(store, made, sides)
        if keys := st.session_state[held]:
            with st.card(f"{SIDES[sides].text} in {counted(len(keys))}", icon=":material/swap_horiz:"):
                st.caption(f"{SIDES[sides].meaning} The first now opens like this:")
                _opening(store, keys[0])
                with st.container(horizontal=True, vertical_alignment="center"):
                    _swap_button(store, len(keys), keys.copy, f"swap_{sides}")
                    link("calls", "Check them one by one", Filters(having=(sides,)))


def whole_import_swap(store: Store, made: Import) -> None:
    """Swap the sides of every call that an import brought."""
    if made.first_key is not None:
        with st.popover("Swap all sides", icon=":material/swap_horiz:"):
            st.caption("The first call now opens like this:")
            _opening(store, made.first_key)
            _swap_button(store, made.calls, lambda: store.keys_of_import(made.import_id).tolist(), "swap_import")


def _keys_with(store: Store, made: Import, sides: str) -> list[int]:
    if not getattr(made.receipt, f"{sides}_sides", 0):
        return []
    facts = store.facts()
    return [
        int(key) for key in np.intersect1d(store.keys_of_import(made.import_id), facts["key"][facts["sides"] == sides])
    ]


def _opening(store: Store, key: int) -> None:
    for _, call in store.calls([key]):
        with st.container(gap="xxsmall"):
            for turn in call.turns[:_OPENING_TURNS]:
                words = shortened(turn.text, _OPENING_CHARACTERS)
                st.html(div("users-text", strong(f"{SPEAKERS[turn.speaker]}: "), words))


def _swap_button(store: Store, count: int, keys: Callable[[], list[int]], key: str) -> None:
    """A million keys take a while to fetch, so that waits for the click."""

    @boundary()
    def swap() -> None:
        if "swap_job" not in st.session_state:
            st.session_state.swap_job = Job(store, Store.swap, keys(), heavy=count > MOST_TO_WAIT_FOR)

    label = f"Swap sides in {counted(count)}"
    st.button(label, key=key, on_click=swap, help="Take the other speaker as the agent. Swapping again undoes it.")
