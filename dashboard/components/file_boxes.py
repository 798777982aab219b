"""Taking files out of Streamlit's upload widgets, so that no copy stays behind."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from auditors.readers import Upload
from dashboard.components.actions import reporting


def file_box(label: str, name: str, load: Callable[[Upload], str | None], **options: Any) -> None:
    """A box that hands one file to `load` and is then empty again."""
    loads = st.session_state.get(f"{name}_loads", 0)
    key = f"{name}_file_{loads}"

    def take() -> str | None:
        st.session_state[f"{name}_loads"] = loads + 1  # only a new key empties a file widget
        files = take_files(key)
        return load(files[0]) if files else None

    st.file_uploader(label, key=key, on_change=reporting(take), **options)


def take_files(widget: str) -> list[Upload]:
    """What a file widget holds. Streamlit would keep its own copies until the session ends, so they are dropped."""
    held = st.session_state[widget] or []
    files = held if isinstance(held, list) else [held]
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return [Upload(file.name, file.getvalue()) for file in files]
