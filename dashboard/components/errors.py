"""Failures as a manager should see them: in words, and never as a traceback."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from auditors.errors import AuditorsError, describe_fault

_log = logging.getLogger(__name__)


def show_problem(message: object, heading: str = "That did not work.") -> None:
    """An error whose message may hold users' text, such as a file's or a campaign's name."""
    with st.container(gap="xsmall"):
        st.error(heading, icon=":material/error:")
        st.text(str(message))


@contextmanager
def boundary() -> Iterator[None]:
    """Show whatever goes wrong inside. Callbacks, dialogs and fragments run apart, so each needs `@boundary()`."""
    try:
        yield
    except AuditorsError as error:
        show_problem(error)
    except Exception as error:
        fault = describe_fault(error)
        _log.error("A page failed: %s", fault)
        show_problem(f"Reload the page. If it happens again, report this: {fault}.", "Something went wrong.")
