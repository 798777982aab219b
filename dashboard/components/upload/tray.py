"""The files that a visitor has brought and not yet imported. They are unmasked, so they stay in memory and unshown."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

import streamlit as st

from auditors.call import Call
from auditors.errors import InputError
from auditors.readers import Skipped, TablePreview, Upload, preview_table, read, total_size
from auditors.store import Receipt
from dashboard.components.address import number_in_url
from dashboard.components.upload.tables import FilesWithOneHeader
from dashboard.components.upload.work import Lot

RECEIPT = "import"  # the URL's parameter

_GLANCED_BYTES = 16_000_000  # one long call takes megabytes where every word has its timing
_GLANCED_RESULTS = 20
_PREVIEWED_FILES = 200
_PREVIEWED_BYTES = 20_000_000
_STREAMED_TABLES = (".csv", ".tsv")  # whose top can be read without the rest


@dataclass
class Tray:
    tables: dict[tuple[str, ...], FilesWithOneHeader] = field(default_factory=dict)
    others: list[Upload] = field(default_factory=list)
    lots: list[Lot] = field(default_factory=list)  # the files under the options last chosen
    is_heavy: bool = False
    import_id: int | None = None  # once they are imported, and kept because something may need mending

    @property
    def uploads(self) -> list[Upload]:
        return [*self.others, *(upload for table in self.tables.values() for upload in table.uploads)]

    @property
    def size(self) -> int:
        return total_size(self.uploads)

    def add(self, uploads: list[Upload]) -> None:
        """Take more files, setting the tables apart by their headers."""
        previewed = 0
        for upload in uploads:
            if previewed < _PREVIEWED_FILES and (preview := _preview(upload)):
                previewed += 1
                self.tables.setdefault(tuple(preview.header), FilesWithOneHeader(preview)).uploads.append(upload)
            else:
                self.others.append(upload)


def current_tray() -> Tray:
    """This visitor's tray."""
    tray: Tray = st.session_state.setdefault("upload_tray", Tray())
    return tray


def import_shown() -> int | None:
    """The import whose receipt is open. The URL holds it, so that it outlasts a reload."""
    return number_in_url(RECEIPT) or current_tray().import_id


def to_receipt(receipt: Receipt) -> None:
    """Open the receipt of the tray's import, and forget the files unless they may be needed again."""
    st.session_state.pop("upload_job", None)
    unsure = receipt.skipped_count or receipt.erased or receipt.guessed_sides or receipt.doubted_sides
    previews = (table.preview for table in current_tray().tables.values())
    if unsure or receipt.split_off or any(top.doubtful or top.ambiguous_dates for top in previews):
        current_tray().import_id = receipt.import_id
    else:
        start_over()
    st.query_params[RECEIPT] = str(receipt.import_id)


def back_to_the_files() -> None:
    """Leave an import's outcome for the files and the options that it was made from."""
    st.session_state.pop("upload_job", None)
    st.query_params.pop(RECEIPT, None)
    current_tray().import_id = None


def start_over() -> None:
    """Forget the files, how they were to be read, and what came of them."""
    st.query_params.pop(RECEIPT, None)
    for key in list(st.session_state):
        if str(key).startswith("upload_"):
            del st.session_state[key]


def glance(lots: list[Lot]) -> tuple[list[Call], list[Skipped]] | None:
    """All that the files hold, or None if that is more than a glance takes in."""
    if sum(total_size(lot.uploads) for lot in lots) > _GLANCED_BYTES:
        return None
    found = list(islice((item for lot in lots for item in read(lot.uploads, lot.options)), _GLANCED_RESULTS))
    if len(found) == _GLANCED_RESULTS:
        return None
    return [item for item in found if isinstance(item, Call)], [item for item in found if isinstance(item, Skipped)]


def _preview(upload: Upload) -> TablePreview | None:
    if len(upload.data) <= _PREVIEWED_BYTES or upload.name.lower().endswith(_STREAMED_TABLES):
        with suppress(InputError):  # the receipt will name the file, with the cause
            return preview_table(upload)
    return None
