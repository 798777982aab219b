"""A team's own checks: what its agents must say, and what they must never say."""

from functools import partial
from itertools import count

import streamlit as st
from msgspec.structs import replace
from streamlit.delta_generator import DeltaGenerator

from auditors.errors import SettingsError
from auditors.labels import counted
from auditors.rules.checks import STARTERS, Check
from auditors.settings import Settings
from auditors.text.joining import single_spaced
from dashboard.components.actions import reporting
from dashboard.components.markup import div, note, strong
from dashboard.components.settings import draft
from dashboard.components.settings.scope import choose_campaigns, scope_text
from dashboard.components.view import View
from dashboard.components.widgets import switch

_KINDS = {"must_say": "Must say", "never_say": "Never say"}
_PHRASES_QUOTED = 3


def checks_tab(view: View, settings: Settings) -> None:
    """The form for one check, the team's checks, and some to start from."""
    with st.grid(2, min_column_width=380):
        _form(view)
        with st.container():
            with st.card("Your checks", height="content"):
                _own_checks(view, settings)
            names = {check.name for check in settings.checks}
            if starters := [check for check in STARTERS if check.name not in names]:
                caption = "These are switched off. What the law asks for differs from place to place."
                with st.card("To start from", caption=caption, height="content"):
                    for number, check in enumerate(starters):
                        with _row(check):
                            add = reporting(partial(_propose, view, None, check))
                            st.button("Switch on", key=f"start_check_{number}", on_click=add, type="tertiary")


def check_text(check: Check) -> str:
    """What a check asks for, in words."""
    quoted = " or ".join(f"“{phrase}”" for phrase in check.phrases[:_PHRASES_QUOTED])
    if (more := len(check.phrases) - _PHRASES_QUOTED) > 0:
        quoted += f" or {counted(more, 'other phrase')}"
    within = f" within the agent's first {counted(check.within_turns, 'turn')}" if check.within_turns else ""
    return f"{_KINDS[check.kind]} {quoted}{within}, in {scope_text(check.campaigns)}."


def _own_checks(view: View, settings: Settings) -> None:
    if not settings.checks:
        st.caption("None yet. A call that fails a check is put up for review. Its verdicts stay as they are.")
    for check in settings.checks:
        # By name, so that a button never passes to another check when a colleague changes the list.
        with _row(check):
            st.button("Edit", key=f"edit_check_{check.name}", on_click=_open_form, args=[check], type="tertiary")
            remove = reporting(partial(_remove, view, check))
            st.button("Remove", key=f"drop_check_{check.name}", on_click=remove, type="tertiary")


def _row(check: Check) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    row.html(div("users-text", strong(check.name), note(check_text(check))))
    return row


def _form_state() -> tuple[int, Check | None]:
    """The form's number, which is in its keys so that each starts afresh, and the check that it edits."""
    state: tuple[int, Check | None] = st.session_state.get("check_form", (0, None))
    return state


def _open_form(check: Check | None) -> None:
    st.session_state.check_form = (_form_state()[0] + 1, check)


def _form(view: View) -> None:
    form, old = _form_state()
    with st.card("Edit the check" if old else "Add a check", height="content"):
        kind = switch("Kind of check", _KINDS, key=f"check_kind_{form}", default=old and old.kind)
        with st.form(f"check_{form}", border=False, enter_to_submit=False):
            st.text_input("Name", old.name if old else "", key=f"check_name_{form}", max_chars=200)
            st.text_area(
                "Phrases, one on each line",
                "\n".join(old.phrases) if old else "",
                key=f"check_phrases_{form}",
                help="Whole words, in this order, said by the agent. Letter case does not matter.",
            )
            st.caption("Any one of them passes the check." if kind == "must_say" else "Any one of them fails it.")
            if kind == "must_say":
                st.number_input(
                    "Within how many of the agent's first turns",
                    min_value=1,
                    value=old.within_turns if old else None,
                    key=f"check_within_{form}",
                    placeholder="Anywhere in the call",
                )
            choose_campaigns(view, f"check_campaigns_{form}", old.campaigns if old else [])
            with st.container(horizontal=True):
                submit = reporting(partial(_submit, view, form, old, kind))
                st.form_submit_button("Preview the change" if old else "Preview this check", on_click=submit)
                if old:
                    st.form_submit_button("Cancel", on_click=_open_form, args=[None], type="tertiary")


def _submit(view: View, form: int, old: Check | None, kind: str) -> None:
    name = single_spaced(st.session_state[f"check_name_{form}"])
    lines = map(single_spaced, st.session_state[f"check_phrases_{form}"].splitlines())
    phrases = list(dict.fromkeys(filter(None, lines)))
    if not phrases:
        raise SettingsError("A check needs at least one phrase.")
    campaigns = st.session_state[f"check_campaigns_{form}"]
    if kind == "must_say":
        new = Check(name, must_say=phrases, within_turns=st.session_state[f"check_within_{form}"], campaigns=campaigns)
    else:
        new = Check(name, never_say=phrases, campaigns=campaigns)
    _propose(view, old, new)
    _open_form(None)


def _propose(view: View, old: Check | None, new: Check) -> None:
    if any(check.name == new.name for check in _without(old, draft.drafted(view)).checks):
        raise SettingsError(f"There is already a check named “{new.name}”. Edit that one, or choose another name.")
    text = f"Change the check “{old.name}”" if old else f"Add the check “{new.name}”"
    draft.propose(view, text, partial(_with_check, old, new))


def _remove(view: View, check: Check) -> None:
    draft.propose(view, f"Remove the check “{check.name}”", partial(_without, check))
    if _form_state()[1] == check:
        _open_form(None)


def _without(old: Check | None, settings: Settings) -> Settings:
    return replace(settings, checks=[check for check in settings.checks if not old or check.name != old.name])


def _with_check(old: Check | None, new: Check, settings: Settings) -> Settings:
    """`new` in the place of `old`. If a colleague has meanwhile given its name to another check, both are kept."""
    checks = _without(old, settings).checks
    if new not in checks:
        taken = {check.name for check in checks}
        names = (f"{new.name} ({number})" if number > 1 else new.name for number in count(1))
        place = next((at for at, check in enumerate(settings.checks) if check not in checks), len(checks))
        checks.insert(place, replace(new, name=next(name for name in names if name not in taken)))
    return replace(settings, checks=checks)
