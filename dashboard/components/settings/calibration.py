"""A profile of the team's own, fitted to sentences that its people have rated."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st
from msgspec.structs import replace

from auditors.errors import InputError
from auditors.readers import Upload
from auditors.settings import Settings
from dashboard.components.actions import reporting
from dashboard.components.errors import show_problem
from dashboard.components.markup import note
from dashboard.components.settings import draft
from dashboard.components.settings.profiles import choose_campaign, use_text, with_choice
from dashboard.components.upload.receipt import show_skipped
from dashboard.components.view import View

if TYPE_CHECKING:
    from auditors.calibration.fitting import Calibration


def calibration_panel(view: View, settings: Settings) -> None:
    """Take a table of rated sentences, say how well a profile fits it, and offer that profile."""
    with st.card("Calibrate your own"):
        st.caption("Bring a table of 30 or more sentences, each with a rating on any scale. Higher means more polite.")
        file = st.file_uploader("Rated sentences", key="ratings", label_visibility="collapsed")
        if not file:
            st.session_state.pop("settings_fit", None)
            return
        with st.container(horizontal=True):
            text = st.text_input("Column of sentences", placeholder="Found by itself").strip() or None
            rating = st.text_input("Column of ratings", placeholder="Found by itself").strip() or None
        subject = (file.file_id, text, rating, settings.add, settings.silence)
        fitted, fit = st.session_state.get("settings_fit", (None, None))
        if fitted != subject:
            try:
                fit = _fit(Upload(file.name, file.getvalue()), settings, text, rating)
            except InputError as error:
                show_problem(error, "No profile could be fitted.")
                return
            st.session_state.settings_fit = (subject, fit)
        _offer(view, fit)


def _fit(table: Upload, settings: Settings, text: str | None, rating: str | None) -> "Calibration":
    with st.spinner("Fitting a profile…"):
        from auditors.calibration.fitting import calibrate  # loads SciPy, which is slow

        return calibrate(table, settings=settings, text_column=text, rating_column=rating)


def _offer(view: View, fit: "Calibration") -> None:
    st.text(fit.summary())
    st.html(note(f"Sentences from “{fit.text_column}”, and ratings from “{fit.rating_column}”."))
    show_skipped(fit.skipped, len(fit.skipped))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Name", "calibrated", key="fitted_name", max_chars=60)
        choose_campaign(view, "fitted_campaign")
        st.button("Use the fitted profile", on_click=reporting(partial(_use, view, fit)))


def _use(view: View, fit: "Calibration") -> None:
    name = fit.settings(st.session_state.fitted_name).profile  # checked, and trimmed
    campaign = st.session_state.fitted_campaign

    def apply(settings: Settings) -> Settings:
        return with_choice(campaign, name, replace(settings, profiles=settings.profiles | {name: fit.profile}))

    known = name in draft.drafted(view).profiles
    draft.propose(view, use_text(name, campaign) + (", replacing the profile of that name" if known else ""), apply)
