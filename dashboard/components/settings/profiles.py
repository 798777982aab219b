"""Which weight profile grades each campaign."""

from functools import partial

import streamlit as st
from msgspec.structs import replace
from streamlit.delta_generator import DeltaGenerator

from auditors.rules.profiles import SHIPPED, Profile
from auditors.settings import Settings
from dashboard.components.actions import reporting
from dashboard.components.markup import div, note
from dashboard.components.settings import draft
from dashboard.components.view import View

EVERY_CAMPAIGN = ""


def choose_campaign(view: View, key: str) -> str:
    """A campaign, or EVERY_CAMPAIGN that has no profile of its own."""
    names = [EVERY_CAMPAIGN, *filter(None, view.data.select().names("campaign"))]
    return st.selectbox("For", names, format_func=lambda name: name or "Every campaign without its own", key=key)


def choice_panel(view: View, settings: Settings) -> None:
    """Give a profile to one campaign, or to all."""
    profiles = {**SHIPPED, **settings.profiles}
    with st.card("Choose a profile", help="A profile says how much hedges, formality and orders weigh in a turn."):
        campaign = choose_campaign(view, "profile_campaign")
        now = settings.profile_name_for(campaign)
        name = st.selectbox("Profile", profiles, list(profiles).index(now), key=f"profile_{campaign}_{now}")
        st.html(note(profiles[name].description))
        st.html(note(_figures(profiles[name])))
        choose = partial(draft.propose, view, use_text(name, campaign), partial(with_choice, campaign, name))
        st.button("Use this profile", on_click=reporting(choose), disabled=name == now)


def in_use_panel(view: View, settings: Settings) -> None:
    """The choices made, and the team's own profiles."""
    with st.card("In use"):
        _row(settings.profile, "Every other campaign" if settings.campaign_profiles else "Every campaign")
        for number, (campaign, name) in enumerate(settings.campaign_profiles.items()):
            with _row(name, campaign):
                text = f"Grade {campaign} with the same profile as the other campaigns"
                reset = partial(draft.propose, view, text, partial(_without_choice, campaign))
                st.button("Reset", key=f"reset_profile_{number}", on_click=reporting(reset), type="tertiary")
        used = {settings.profile, *settings.campaign_profiles.values()}
        for number, name in enumerate(name for name in settings.profiles if name not in used):
            with _row(name, "Your own, not in use"):
                remove = partial(draft.propose, view, f"Remove the profile {name}", partial(_without_profile, name))
                st.button("Remove", key=f"remove_profile_{number}", on_click=reporting(remove), type="tertiary")


def use_text(name: str, campaign: str) -> str:
    """A choice of profile, in words."""
    return f"Use the profile {name} for {campaign or 'every campaign without its own'}"


def with_choice(campaign: str, name: str, settings: Settings) -> Settings:
    """The settings with a profile chosen for a campaign."""
    if campaign == EVERY_CAMPAIGN:
        return replace(settings, profile=name)
    return replace(settings, campaign_profiles=settings.campaign_profiles | {campaign: name})


def _without_choice(campaign: str, settings: Settings) -> Settings:
    chosen = {other: name for other, name in settings.campaign_profiles.items() if other != campaign}
    return replace(settings, campaign_profiles=chosen)


def _without_profile(name: str, settings: Settings) -> Settings:
    return replace(settings, profiles={other: one for other, one in settings.profiles.items() if other != name})


def _row(profile: str, use: str) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    row.html(div("users-text", profile, note(use)))
    return row


def _figures(profile: Profile) -> str:
    return (
        f"Hedges +{profile.hedges:.2f}, formality +{profile.formality:.2f}, directives −{profile.directives:.2f}. "
        f"A neutral turn scores {profile.neutral:.2f}, and one under {profile.flag_under:.2f} is flagged."
    )
