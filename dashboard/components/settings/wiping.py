"""What the server must forget when calls are erased. The figures' caches go with the store's generation."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit import runtime


@contextmanager
def wiping() -> Iterator[None]:
    """Drop the prepared downloads after an erasure, also after one that failed midway."""
    try:
        yield
    finally:
        st.session_state.wiping_checked = False
        for _ in range(2):  # the first time only marks the downloads that have been prepared
            runtime.get_instance().media_file_mgr.remove_orphaned_files()
