"""The rates that a manager wants agents to reach. They change no grade, so they are saved at once."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from auditors.analytics import MEASURES, estimates
from auditors.settings import TARGETED
from dashboard.components import stores
from dashboard.components.actions import reporting
from dashboard.components.view import View


def targets_tab(view: View) -> None:
    """A box for each measure, beside its present rate."""
    settings = view.store.settings()
    targets, now = settings.targets, estimates(view.data.select())
    caption = "Team and Overview show who meets them. Leave a box empty for no target."
    shown = {name: round(100 * targets[name], 6) if name in targets else None for name in TARGETED}
    # What this visitor was first shown, so that saving does not undo what a colleague has changed since.
    if "target_bald" not in st.session_state:
        st.session_state.update({f"target_{name}": percent for name, percent in shown.items()}, targets_shown=shown)
    with st.card("Targets", caption=caption), st.form("targets", border=False):
        with st.grid(4, min_column_width=220):
            for name in TARGETED:
                if name == "failed_check" and not (settings.checks or name in targets):
                    continue
                measure = MEASURES[name]
                label = f"{measure.label}, at {'least' if measure.higher_is_better else 'most'} (%)"
                hint = f"Now {now[name].text}" if now[name].total else None
                key = f"target_{name}"
                st.number_input(label, 0.0, 100.0, None, 1.0, "%g", key, help=measure.meaning, placeholder=hint)
        st.form_submit_button("Save targets", on_click=reporting(partial(_save, view)), type="primary")


def _save(view: View) -> str:
    typed = {name: st.session_state.pop(f"target_{name}", None) for name in TARGETED}
    changed = {name: percent for name, percent in typed.items() if percent != st.session_state.targets_shown[name]}
    shares = {name: percent and round(percent / 100, 8) for name, percent in changed.items()}
    for store in (view.store, stores.own_store()) if view.sample else (view.store,):  # they outlast the samples
        settings = store.settings()
        kept = {name: share for name, share in (settings.targets | shares).items() if share is not None}
        store.save_settings(replace(settings, targets=kept))
    return "The targets are saved."
