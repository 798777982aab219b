"""Changes to the settings wait in a draft, whose effect on the stored calls is shown before it is saved."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st
from msgspec.structs import replace

from auditors.rules.profiles import SHIPPED
from auditors.settings import Settings
from dashboard.components import stores
from dashboard.components.view import View


class Edit(NamedTuple):
    """A change and not its result, so that what a colleague saves meanwhile is not overwritten."""

    text: str  # may hold users' text
    apply: Callable[[Settings], Settings]


class Move(NamedTuple):
    """A campaign was renamed, or `merged` into another, or deleted if `new` is None."""

    old: str
    new: str | None
    merged: bool = False


def edits() -> list[Edit]:
    """This visitor's unsaved changes, in order."""
    pending: list[Edit] = st.session_state.setdefault("settings_edits", [])
    return pending


def saved(view: View) -> Settings:
    """The settings in force. The user's store holds them even while it is empty, so that they outlast the samples."""
    own = stores.own_store().settings()
    if not view.sample:
        return own
    # What names an invented campaign is kept by the samples' store alone.
    samples, invented = view.store.settings(), set(view.store.campaigns())
    chosen = samples.campaign_profiles
    known = {campaign: name for campaign, name in chosen.items() if name in SHIPPED or name in own.profiles}
    phrases = {campaign: each for campaign, each in samples.campaign_phrases.items() if campaign in invented}
    limited = [check for check in samples.checks if invented.intersection(check.campaigns)]
    return replace(
        own,
        campaign_profiles=own.campaign_profiles | known,
        campaign_phrases=own.campaign_phrases | phrases,
        checks=list({check.name: check for check in (*own.checks, *limited)}.values()),
    )


def drafted(view: View) -> Settings:
    """The settings as they will be once the draft is saved."""
    settings = saved(view)
    for edit in edits():
        settings = edit.apply(settings)
    return settings


def propose(view: View, text: str, apply: Callable[[Settings], Settings]) -> None:
    """Add a change to the draft, unless it changes nothing. One that is not usable raises SettingsError."""
    before = drafted(view)
    after = apply(before)
    if after == saved(view):
        discard()
    elif after != before:
        edits().append(Edit(text, apply))


def discard() -> None:
    """Drop the draft."""
    edits().clear()
    _, preview = st.session_state.pop("settings_preview", (None, None))
    if preview:
        preview.stop()


def save(view: View) -> str:
    """Put the draft in force. The next run of any page regrades the calls that it affects."""
    follow_campaigns()
    settings = drafted(view)
    view.store.save_settings(settings)
    if view.sample:
        stores.own_store().save_settings(settings.with_campaigns_moved(list(view.store.campaigns()), None))
    discard()
    return "The settings are saved."


@st.cache_resource(show_spinner=False)
def moves() -> list[Move]:
    """What all of this server's visitors have done to campaigns, in order."""
    return []


def follow_campaigns() -> None:
    """Let the draft go where its campaigns have gone since the last page was drawn, as the saved settings have."""
    made = list(moves())
    for move in made[st.session_state.get("moves_followed", len(made)) :]:
        edits()[:] = [_moved(edit, move) for edit in edits()]
    st.session_state.moves_followed = len(made)


def _moved(edit: Edit, move: Move) -> Edit:
    old, new, merged = move

    def apply(settings: Settings) -> Settings:
        if old and new and not merged:  # the edit may change or remove what was saved under the old name
            settings = settings.with_campaigns_moved([new], old)
        return edit.apply(settings).with_campaigns_moved([old], new, keeps_profile=merged)

    fate = "is deleted" if new is None else f"is merged into “{new}”" if merged else f"is now “{new}”"
    return Edit(f"{edit.text} (“{old}” {fate})" if old and old in edit.text else edit.text, apply)
