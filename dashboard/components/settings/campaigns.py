"""Renaming, merging and deleting campaigns."""

from functools import partial

import streamlit as st

from auditors.analytics import name_text
from auditors.labels import counted
from auditors.settings import Settings
from auditors.store import Store
from auditors.text.masking import mask_name
from dashboard.components.actions import confirm, reporting
from dashboard.components.settings.draft import Move, moves
from dashboard.components.settings.erasure import erase_for_good
from dashboard.components.view import View
from dashboard.components.widgets import name_picker, pick_name

_shown = partial(name_text, "campaign")


def campaigns_tab(view: View, settings: Settings) -> None:
    """Every campaign, and what can be done with one. Calls that have none can be given one."""
    sizes = view.data.select().sizes("campaign")
    with st.grid(2, min_column_width=380):
        with st.card("Campaigns"):
            rows = [
                {"Campaign": _shown(name), "Calls": size, "Weight profile": settings.profile_name_for(name)}
                for name, size in sizes.items()
            ]
            columns = {"Calls": st.column_config.NumberColumn(format="%,d")}
            st.dataframe(rows, hide_index=True, column_config=columns, alt="The campaigns")
        with st.card("Change a campaign"):
            if view.sample:
                st.caption("The samples stay as they are. This works once you have campaigns of your own.")
            name = name_picker(
                "campaign", sizes, format_func=_shown, placeholder="Choose a campaign", disabled=view.sample
            )
            if name is None:
                return
            _rename(view, name)
            _merge(view, name, sizes)
            if st.button("Delete this campaign", icon=":material/delete:", disabled=view.sample or not name):
                confirm(
                    f"This erases “{name}”: {counted(sizes[name])}, with their reviews. It cannot be undone.",
                    "Delete for good",
                    partial(erase_for_good, partial(_delete, view.store, name)),
                )


def _delete(store: Store, name: str) -> int:
    erased = store.delete_campaign(name)
    moves().append(Move(name, None))
    return erased


def _rename(view: View, name: str) -> None:
    def rename() -> str:
        new = st.session_state.new_campaign_name
        moved = view.store.rename_campaign(name, new)
        if moved:
            _follow(name, mask_name(new.strip()))
        return f"Renamed the campaign of {counted(moved)}." if moved else "That is already its name."

    with (
        st.form("rename", border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input("New name", key="new_campaign_name", max_chars=200, disabled=view.sample)
        st.form_submit_button("Rename", on_click=reporting(rename), disabled=view.sample, width=90)


def _merge(view: View, name: str, sizes: dict[str, int]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        others = [other for other in sizes if other not in (name, "")]
        into = st.selectbox("Merge it into", others, index=None, placeholder="Another campaign", disabled=view.sample)
        asked = st.button("Merge", disabled=not into, width=90)

    def merge(into: str) -> str:
        moved = view.store.merge_campaigns([name], into)
        _follow(name, into, merged=True)
        return f"Moved {counted(moved)}."

    if asked and into:
        confirm(
            f"This moves {counted(sizes[name])} from “{_shown(name)}” into “{into}”, under its weight profile. "
            "They cannot be told apart afterwards.",
            "Merge the campaigns",
            partial(merge, into),
        )


def _follow(old: str, new: str, *, merged: bool = False) -> None:
    """The draft, the picker and the filters that the menu carries would otherwise name a campaign that is gone."""
    moves().append(Move(old, new, merged))
    pick_name("campaign", new)
    if old in (filtered := st.query_params.get_all("campaign")):
        st.query_params["campaign"] = [new if name == old else name for name in filtered]
