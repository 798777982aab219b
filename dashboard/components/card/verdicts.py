"""A card's politeness, apology and weight, side by side."""

import streamlit as st
from markupsafe import Markup

from auditors import analytics, labels
from auditors.analytics.wording import weight_words
from auditors.card import Apology, Card, Episode
from auditors.labels import LABELS, counted
from auditors.output.verdicts import customer_is_silent, verdicts_of
from auditors.rules.components import ACKNOWLEDGMENT
from auditors.store import Review
from dashboard.components.card.fixes import checklist
from dashboard.components.card.weight_line import weight_line
from dashboard.components.markup import chip, div, element, note


def verdict_panels(card: Card, review: Review | None = None) -> None:
    """The three auditors side by side. A reviewer's verdict leads, with the machine's beneath it."""
    if card.not_graded:
        label = LABELS[card.not_graded]
        st.info(f"**Not graded: {label.text}.** {label.meaning} The call enters no rate.", icon=":material/info:")
        return
    with st.grid(3, min_column_width=250):
        with st.card("Politeness", help=analytics.MEASURES["bald"].trust):
            st.html(_politeness(card, review))
        with st.card("Apology", help=analytics.MEASURES["effective"].trust):
            st.html(_apology(card, review))
        with st.card("Weight", help=analytics.MEASURES["weight"].trust):
            _weight(card)


def _verdict(now: str, machine: str, *reasons: object) -> Markup:
    """The reasons are the machine's, so under a reviewer's verdict they are folded away."""
    shown = chip(LABELS[now], classes="large")
    if now == machine:
        return div("verdict", shown, *reasons)
    why = element("details", "outline", element("summary", "", "Why the machine said so"), div("verdict", *reasons))
    return div("verdict", shown, note(LABELS[now].meaning), overridden_note(machine), why)


def _politeness(card: Card, review: Review | None) -> Markup:
    machine, counts = card.politeness.verdict, card.politeness.counts
    used = {strategy for request in card.politeness.requests for strategy in request.strategies}
    strategies = ", ".join(label.text for name, label in labels.STRATEGIES.items() if name in used)
    return _verdict(
        verdicts_of(card, review).politeness,
        machine,
        not counts.requests and note(LABELS[machine].meaning),
        counts.requests and note(f"{labels.request_tally([request.grade for request in card.politeness.requests])}."),
        strategies and note(f"Softeners used: {strategies}."),
        counts.condescension_flags and note(f"{counted(counts.condescension_flags, 'turn')} may sound condescending."),
    )


def _apology(card: Card, review: Review | None) -> Markup:
    apology, machine = card.apology, verdicts_of(card).apology
    possible = ", ".join(map(str, apology.possible_grievances))
    silent = labels.SILENT_CUSTOMER
    return _verdict(
        verdicts_of(card, review).apology,
        machine,
        customer_is_silent(card) and div("", chip(silent), note(silent.meaning)),
        not apology.apology_detected and not customer_is_silent(card) and note(LABELS[machine].meaning),
        apology.apology_detected and checklist(apology.components_present),
        _owned_elsewhere(card.apology),
        *map(_later_episode, apology.counted_episodes[1:]),
        possible and note(f"Possible complaint, not counted: turn {possible}."),
    )


def _owned_elsewhere(apology: Apology) -> Markup | None:
    """Without it, a bare "sorry" would seem to have earned the verdict."""
    if not apology.owned_episodes:
        return None
    first = apology.owned_episodes[0]
    turn = next((mark.turn_index for mark in first.marks if mark.rule == ACKNOWLEDGMENT.id), first.apology_turn_index)
    return None if turn == first.apology_turn_index else note(f"The fault was owned in turn {turn}, which counts too.")


def _later_episode(episode: Episode) -> Markup:
    label = LABELS[labels.apology_name(episode.verdict, episode.no_chance_to_reply)]
    return div("later", f"Later complaint, turn {episode.grievance_turn_indexes[0]}: ", chip(label))


def overridden_note(machine: str | None) -> Markup:
    return note(f"Set by a reviewer. The machine said “{labels.text_of(machine)}”.")


def _weight(card: Card) -> None:
    weight = card.weight
    if weight.score is None:
        st.caption("The agent said nothing to weigh.")
        return
    basis = f"The mean of the agent's turns, under the profile “{weight.profile}”."
    # A mean can be high in a call that holds a threat, and “Polite” would then read as praise.
    at_fault = card.conduct.findings or card.politeness.counts.bald
    word = None if at_fault and weight.score > weight.neutral else weight_words(weight.score, weight.neutral)
    figures = f"{weight.score:.2f}, where neutral is {weight.neutral:.2f} (dashed)."
    st.html(div("", word and element("span", "score", word), element("span", "note", figures), title=basis))
    weight_line(card)
