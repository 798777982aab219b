"""Past imports, and taking one back."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from auditors.labels import counted
from auditors.store import Import, Store
from auditors.store.undoing import CannotUndo, Undoing, preview_undo, undo_import
from dashboard.components.actions import confirm
from dashboard.components.clock import moment_text
from dashboard.components.errors import show_problem
from dashboard.components.markup import div, dotted, strong
from dashboard.components.settings.wiping import wiping
from dashboard.components.upload.receipt import OUTCOMES, receipt_link
from dashboard.components.upload.tray import back_to_the_files, current_tray

_IMPORTS_AT_A_TIME = 10


def past_imports(store: Store) -> None:
    """The newest imports, each with the way to its receipt."""
    most = st.session_state.get("imports_listed", _IMPORTS_AT_A_TIME)
    if not (imports := store.imports(most + 1)):
        return
    with st.expander("Past imports", icon=":material/history:"):
        for made in imports[:most]:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.html(div("", strong(_outcome(made)), import_line(made)))
                receipt_link(made.import_id)
        if len(imports) > most:
            st.button("Show older ones", on_click=st.session_state.update, kwargs={"imports_listed": 3 * most})


def import_line(made: Import) -> Markup:
    """Which import it is, its first file, when it was made and by whom."""
    by = f"{made.by}, automatically" if made.automatic else made.by
    return dotted([f"Import {made.import_id}", made.source, moment_text(made.imported_at), by])


def ask_to_undo(store: Store, made: Import) -> None:
    """Count what an undo would change, and ask before doing it."""
    try:
        seen = preview_undo(store, made.import_id)
    except CannotUndo as error:
        show_problem(error, "This import cannot be undone now.")
    else:
        confirm("\n".join(seen.lines()), "Undo the import", partial(_undo, store, seen))


def _undo(store: Store, seen: Undoing) -> str:
    with wiping():
        undo_import(store, seen.import_id, seen=seen)
    if current_tray().import_id == seen.import_id:
        back_to_the_files()
    return f"The import is undone: {counted(seen.removed)} removed, and {seen.restored:,} put back as before."


def _outcome(made: Import) -> str:
    if made.undone:
        return "Undone"
    if not (receipt := made.receipt):
        return counted(made.calls)
    counts = {label.lower(): getattr(receipt, name) for name, (label, _) in OUTCOMES.items()}
    parts = [f"{count:,} {what}" for what, count in counts.items() if count]
    return ", ".join(parts if receipt.finished else [*parts, "not finished"]) or "Nothing read"
