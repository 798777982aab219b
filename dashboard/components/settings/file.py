"""The settings as a file, which the command and the library take too."""

from functools import partial

import streamlit as st

from auditors.settings import Settings
from dashboard.components.actions import reporting
from dashboard.components.settings import draft
from dashboard.components.upload.tray import take_files
from dashboard.components.view import View
from dashboard.components.widgets import download_button


def file_tab(view: View) -> None:
    """Download the saved settings, or bring a file of them into the draft."""
    with st.grid(2, min_column_width=380):
        with st.card("Download"):
            st.caption(
                "The saved checks, phrases, model apology and profiles. The command takes this file as `--settings`."
            )
            toml = draft.saved(view).to_toml()
            st.code(toml, "toml", wrap_lines=True, height=260 if toml.count("\n") > 12 else "content")
            download_button("Download settings", toml, "settings.toml", "application/toml")
        with st.card("Load"):
            st.caption("A file replaces all of the settings. You see what would change before it is saved.")
            loads = st.session_state.get("settings_loads", 0)  # a file widget is emptied only by a new key
            load = reporting(partial(_load, view, loads))
            st.file_uploader(
                "Settings file",
                key=f"settings_file_{loads}",
                on_change=load,
                max_upload_size=2,
                label_visibility="collapsed",
            )


def _load(view: View, loads: int) -> str | None:
    st.session_state.settings_loads = loads + 1
    for file in take_files(f"settings_file_{loads}"):
        settings = Settings.from_toml(file.data)
        draft.propose(view, "Replace all of the settings with the file's", partial(_replace, settings))
    return None if draft.edits() else "The file holds the settings that are already saved."


def _replace(new: Settings, _: Settings) -> Settings:
    return new
