"""The apology that coaching offers as a model, which a team may word for itself."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from auditors.coaching.drafts import grade_reply
from auditors.coaching.outline import model_reply
from auditors.errors import SettingsError
from auditors.grader import grader_for
from auditors.labels import LABELS
from auditors.settings import LONGEST_APOLOGY, Settings
from dashboard.components.actions import reporting
from dashboard.components.card.fixes import checklist, copyable
from dashboard.components.markup import chip, div, note
from dashboard.components.settings import draft
from dashboard.components.view import View


def model_apology_tab(view: View, settings: Settings) -> None:
    """The team's wording, and how the wording on offer would itself be graded."""
    with st.grid(2, min_column_width=380):
        caption = "Cards and Coaching offer it after a weak apology. It changes no grade."
        with st.card("Your own wording", caption=caption), st.form("apology", border=False):
            key = f"model_apology {settings.model_apology}"
            hint = "Put what differs from call to call in [brackets]."
            st.text_area("Model apology", settings.model_apology, key=key, max_chars=LONGEST_APOLOGY, placeholder=hint)
            with st.container(horizontal=True):
                st.form_submit_button("Use this wording", on_click=reporting(partial(_use, view, key)))
                if settings.model_apology:
                    reset = partial(draft.propose, view, "Offer the standard model apology", partial(_with_wording, ""))
                    st.form_submit_button("Go back to the standard one", on_click=reporting(reset), type="tertiary")
        with st.card("Your model apology" if settings.model_apology else "The standard model apology"):
            copyable(model_reply(settings))
            apology = grade_reply(model_reply(settings), grader=grader_for(settings)).card.apology
            verdict = chip(LABELS[apology.verdict or "unclear"])
            st.html(div("verdict", note("An agent who says it gets:"), verdict, checklist(apology.components_present)))


def _use(view: View, key: str) -> None:
    wording = st.session_state[key].strip()
    if not wording:
        raise SettingsError("Write the apology first.")
    if forbidden := grade_reply(wording, grader=grader_for(draft.drafted(view))).card.conduct.forbidden:
        raise SettingsError(f"Agents would be marked down for saying “{forbidden[0].sentence}” Reword that sentence.")
    draft.propose(view, f"Offer this model apology: “{wording}”", partial(_with_wording, wording))


def _with_wording(wording: str, settings: Settings) -> Settings:
    return replace(settings, model_apology=wording)
