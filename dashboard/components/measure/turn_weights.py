"""The weight of single turns: the bluntest in the calls, and any sentence that the viewer types."""

import streamlit as st

from auditors import analytics, labels
from auditors.analytics import Selection
from auditors.grader import Grader
from auditors.text.joining import single_spaced
from auditors.text.masking import mask
from dashboard.components.markup import div, element, note, strong
from dashboard.components.navigation import link

_EXAMPLE = "Could you perhaps move the meeting?"
_RULES_OF_TERM = {"hedges": "weight.hedge.", "formality": "weight.formality.", "directives": "weight.directive."}


def bluntest_turns_panel(calls: Selection) -> None:
    """The lowest agent turn of each of the lowest calls."""
    turns, weighed = analytics.lowest_turns(calls), calls.filters.having_also("weighed")
    with st.card(
        "Bluntest turns", caption="The lowest agent turn of each call.", help=analytics.MEASURES["weight"].trust
    ):
        for key, card, lowest in turns:
            with st.container(gap=None):
                st.html(div("users-text excerpt", f"“{card.turns[lowest.turn_index].text}”"))
                with st.container(horizontal=True, horizontal_alignment="distribute", wrap=False):
                    st.html(note(f"{lowest.score:.3f} · {analytics.name_text('campaign', card.campaign or '')}"))
                    link("calls", "Open the call", weighed, call=key, order="lowest_weight")
        if turns:
            link("calls", "All calls, bluntest turn first", weighed, order="lowest_weight")
        else:
            st.caption("No call here has a weight.")


def sentence_panel(grader: Grader) -> None:
    """A box to type in, and the words that make the sentence's weight."""
    with st.card("Try a sentence", caption="Nothing that you type here is stored.", key="sentence"):
        typed = st.text_input("Sentence", _EXAMPLE, max_chars=1000, key="sentence_text", label_visibility="collapsed")
        if not typed.strip():
            st.caption("Type a sentence, and press Enter.")
            return
        weight, text = grader.weigh(typed), mask(single_spaced(typed))
        profile = grader.settings.profile_for(None)
        st.metric("Weight", f"{weight.score:.3f}", help=analytics.MEASURES["weight"].trust)
        for term, rules in _RULES_OF_TERM.items():
            words = [f"“{text[mark.start : mark.end]}”" for mark in weight.marks if mark.rule.startswith(rules)]
            amount = strong(f"{labels.text_of(term)} {getattr(weight, term):g} ")
            st.html(div("users-text", amount, element("span", "note", ", ".join(words))))
        name = grader.settings.profile_name_for(None)
        flag = f" This one would be flagged, being under {profile.flag_under:g}." if weight.flagged else ""
        st.html(note(f"Under the profile “{name}”, a sentence with none of these weighs {profile.neutral:.3f}.{flag}"))
