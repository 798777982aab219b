"""The settings as a file, which the command and the library take too."""

from functools import partial

import streamlit as st

from auditors.readers import Upload
from auditors.settings import Settings
from dashboard.components.file_boxes import file_box
from dashboard.components.settings import draft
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
            file_box("Settings file", "settings", partial(_load, view), max_upload_size=2, label_visibility="collapsed")


def _load(view: View, file: Upload) -> str | None:
    settings = Settings.from_toml(file.data)
    draft.propose(view, "Replace all of the settings with the file's", lambda _: settings)
    return None if draft.edits() else "The file holds the settings that are already saved."
