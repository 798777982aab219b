"""The ways in: files, a folder or pasted text. All come from the browser, and none names a path on the server."""

import streamlit as st

from auditors.errors import InputError
from auditors.labels import counted
from auditors.readers import ReadOptions, Upload, preview_table
from auditors.text.masking import mask_name
from dashboard.components.actions import reporting
from dashboard.components.errors import boundary
from dashboard.components.file_boxes import take_files
from dashboard.components.markup import div, note, strong
from dashboard.components.upload.tray import Tray, current_tray, glance, import_shown, start_over
from dashboard.components.upload.work import Lot

_NAMES_SHOWN = 4
_EXAMPLE = "Agent: Hello, this is Sam from the clinic. Give me your date of birth.\nCustomer: The third of May."


def ways_in() -> None:
    """The widgets that fill the tray."""
    files, folder, text = st.container(key="ways_in").tabs(["Files", "Folder", "Paste text"])
    with files:
        _uploader("files", "Transcripts, tables or zips", folder=False)
        st.caption(
            "Exports from CALL-E, Vapi, Retell, Bland, ElevenLabs, Amazon Connect, Twilio, Genesys and others load as "
            "they are. So do JSON, CSV, Excel, Parquet, Word, captions, plain text, and zips of any of them."
        )
    with folder:
        _uploader("folder", "A folder of calls", folder=True)
        st.caption("Each folder is a campaign, unless its files name one. For hundreds of files, a zip is faster.")
    with text, st.form("paste", border=False):
        st.text_area("Transcript", key="pasted", height=180, placeholder=_EXAMPLE, label_visibility="collapsed")
        st.form_submit_button("Grade this text", on_click=reporting(_take_text), type="primary")


def tray_summary(tray: Tray) -> None:
    """What the tray holds, with a way to add to it and to empty it."""
    uploads = tray.uploads
    names = [shown_name(upload) for upload in uploads[:_NAMES_SHOWN]]
    more = f" and {len(uploads) - _NAMES_SHOWN:,} more" if len(uploads) > _NAMES_SHOWN else ""
    size = f"{tray.size / 1e6:,.1f} MB" if tray.size >= 1e6 else f"{max(tray.size / 1e3, 1):.0f} kB"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(div("", strong(counted(len(uploads), "file")), f", {size}", note(", ".join(names) + more)))
        with st.popover("Add files", icon=":material/add:", key=f"add_{_round()}"):
            _uploader("more", "More files", folder=False)
        st.button("Start over", on_click=start_over, icon=":material/close:")


def shown_name(upload: Upload) -> str:
    """A file's name, which may be a phone number."""
    return "/".join(map(mask_name, upload.name.split("/")))


def _uploader(name: str, label: str, folder: bool) -> None:
    key = f"{name}_{_round()}"
    st.file_uploader(
        label,
        accept_multiple_files="directory" if folder else True,
        key=key,
        on_change=_take_files,
        args=(key,),
        label_visibility="collapsed",
    )


def _round() -> int:
    """Part of each file widget's key: a widget is emptied only by a new one."""
    return int(st.session_state.get("files_round", 0))


@boundary()
def _take_files(widget: str) -> None:
    st.session_state.files_round = _round() + 1
    _take(take_files(widget))


def _take_text() -> None:
    """Text that holds no call stays in its box, to be mended."""
    pasted = Upload("pasted.txt", st.session_state.pasted.encode(errors="replace"))
    match glance([Lot([pasted], ReadOptions())]):
        case [], skipped if not preview_table(pasted):
            cause = f" ({skipped[0].cause})" if skipped else ""
            raise InputError(f"No call was found{cause}. Begin each turn with its speaker, as in “Agent: Hello.”")
    _take([pasted])


def _take(uploads: list[Upload]) -> None:
    if import_shown():  # they came in under a receipt
        start_over()
    current_tray().add(uploads)
