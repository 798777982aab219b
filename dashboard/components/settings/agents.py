"""The agents: renaming and merging them, and giving them a team."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from auditors.analytics.dimensions import dimension_title
from auditors.store.roster import Roster
from dashboard.components.actions import reporting
from dashboard.components.settings.roster import roster_panel
from dashboard.components.view import View
from dashboard.components.widgets import name_picker, pick_name

_BUTTON_WIDTH = 96


def agents_tab(view: View) -> None:
    """Every agent, what can be done with one, and the roster file. All of it can be taken back."""
    roster = view.data.roster
    sizes = {name: size for name, size in view.data.select().sizes("agent").items() if name}
    waiting = {name: 0 for entry in roster.entries if (name := roster.shown(entry.agent)) not in sizes}
    sizes |= waiting
    with st.grid(2, min_column_width=380):
        roster_panel(view)
        with st.card("Change an agent"):
            if view.sample:
                st.caption("The samples stay as they are. This works once you have calls of your own.")
            if chosen := name_picker("agent", sizes, placeholder="Choose an agent", disabled=view.sample):
                _changes(view, roster, chosen, list(sizes))
    if sizes:
        with st.card("Agents", caption="Teams here are the roster's. A call that names its own team keeps it."):
            columns = {"Calls": st.column_config.NumberColumn(format="%,d")}
            st.dataframe(_rows(roster, sizes), hide_index=True, column_config=columns, alt="The agents")


def _rows(roster: Roster, sizes: dict[str, int]) -> list[dict[str, object]]:
    has_aliases = any(entry.name for entry in roster.entries)
    return [
        {"Agent": name}
        | ({"Also known as": ", ".join(roster.aliases_of(name))} if has_aliases else {})
        | {dimension_title(field): roster.details_of(name).get(field, "") for field in roster.fields}
        | {"Calls": size}
        for name, size in sizes.items()
    ]


def _changes(view: View, roster: Roster, name: str, names: list[str]) -> None:
    def row(button: str, act: Callable[[str], str], box: Callable[..., object], *, needs_value: bool = True) -> None:
        """Its key names the agent, so that what was typed for one is never saved for another."""
        key = f"{button} {name} {roster.details_of(name).get('team')}"

        def submit() -> str | None:
            value = (st.session_state[key] or "").strip()
            return act(value) if value or not needs_value else None

        form = st.form(f"form {key}", border=False, clear_on_submit=needs_value)
        with form, st.container(horizontal=True, vertical_alignment="bottom"):
            box(key=key, disabled=view.sample)
            st.form_submit_button(button, on_click=reporting(submit), disabled=view.sample, width=_BUTTON_WIDTH)

    def rename(new: str) -> str:
        others = {other.casefold(): other for other in names if other != name}
        into = others.get(new.casefold(), new)
        pick_name("agent", into)
        view.store.rename_agents([name], into)
        return "Merged the two agents. Separate undoes it." if into in others.values() else "Renamed the agent."

    def set_team(team: str) -> str:
        view.store.describe_agent(name, {"team": team})
        return "Saved the agent's team." if team else "The agent has no team now."

    def separate(alias: str) -> str:
        view.store.separate_agent(alias)
        pick_name("agent", alias)
        return "Those calls are under their own name again."

    row("Rename", rename, partial(st.text_input, "New name", max_chars=100))
    others = [other for other in names if other != name]
    row("Merge", rename, partial(st.selectbox, "Merge into", others, None, placeholder="Another agent"))
    team = roster.details_of(name).get("team", "")
    row("Save", set_team, partial(st.text_input, "Team", team, max_chars=100), needs_value=False)
    earlier = {entry.former for entry in roster.entries}
    if aliases := sorted(roster.aliases_of(name), key=lambda alias: alias not in earlier):  # names before ids
        row("Separate", separate, partial(st.selectbox, "Undo a rename or merge", aliases))
