"""What each role may do. A page asks `may` only to leave out what `guarded_store` would refuse."""

from typing import Literal, NamedTuple

import streamlit as st

Role = Literal["agent", "viewer", "reviewer", "admin"]
Right = Literal["see_own", "dispute", "see_all", "review", "coach", "manage"]

_RIGHTS: dict[Role, set[Right]] = {
    "agent": {"see_own", "dispute"},
    "viewer": {"see_own", "see_all"},
    "reviewer": {"see_own", "see_all", "review", "coach"},
    "admin": {"see_own", "see_all", "review", "coach", "manage"},
}


class Visitor(NamedTuple):
    role: Role
    agent: str | None = None  # the name that an agent has in the calls

    def may(self, right: Right) -> bool:
        return right in _RIGHTS[self.role]


VISITOR_KEY = "visitor"  # in the session's state
_NOBODY = Visitor("agent")  # has no calls


def visitor() -> Visitor:
    """Who `require_access` let into this tab. Without sign-in, that is an admin."""
    admitted: Visitor = st.session_state.get(VISITOR_KEY, _NOBODY)
    return admitted


def may(right: Right) -> bool:
    """Whether this tab's visitor has the right."""
    return visitor().may(right)
