"""The verdicts that count for a call once its review is applied, for the card and the exports alike."""

from typing import TYPE_CHECKING, NamedTuple

from auditors import labels
from auditors.analytics.measures import VERDICT_OF_KIND
from auditors.card import Card
from auditors.grader.next_step import NextStep, next_step
from auditors.output.notes import Note

if TYPE_CHECKING:
    from auditors.store import Review

_ANSWERS = {*labels.APOLOGY, *labels.NO_APOLOGY_VERDICT}


class StandingVerdicts(NamedTuple):
    """Each is a key of LABELS."""

    conduct: str | None  # None if the call is not graded
    politeness: str
    apology: str
    signals: list[str]


def verdicts_of(card: Card, review: "Review | None" = None) -> StandingVerdicts:
    """The reviewer's where there are any, and else the machine's."""
    return StandingVerdicts(
        (review and review.conduct) or card.conduct.verdict,
        (review and review.politeness) or card.politeness.verdict,
        apology_shown(card, (review and review.apology) or card.apology.verdict),
        [kind for kind in card.conduct.signal_kinds if not (review and kind in review.dismissed)],
    )


def apology_shown(card: Card, verdict: str | None) -> str:
    """The key of LABELS for an apology verdict on this call."""
    episodes = card.apology.counted_episodes
    return labels.apology_name(verdict, bool(episodes) and episodes[0].no_chance_to_reply)


def step_after(card: Card, review: "Review | None") -> NextStep:
    """The next step by the verdicts that count."""
    if review is None:
        return next_step(card)
    return next_step(
        card, politeness=review.politeness, apology=review.apology, conduct=review.conduct, dismissed=review.dismissed
    )


def kinds_set_aside(card: Card, review: "Review | None") -> set[str]:
    """The signals that a reviewer dismissed, and the kinds of misconduct that are graver than their verdict."""
    now = verdicts_of(card, review)
    misconduct = (kind for kind in card.conduct.kinds if now.conduct not in (VERDICT_OF_KIND[kind], "ABUSIVE"))
    return {*misconduct, *(kind for kind in card.conduct.signal_kinds if kind not in now.signals)}


def is_overruled(note: Note, card: Card, review: "Review | None") -> bool:
    """Whether the note explains a verdict that a reviewer has replaced by one that contradicts it."""
    if review is None:
        return False
    now, machine = verdicts_of(card, review), verdicts_of(card)
    if note.name in labels.GRADES and now.politeness != machine.politeness:
        return now.politeness == "NO_AGENT_REQUESTS" or (now.politeness, note.name) == ("COURTEOUS", "BALD")
    if note.name == "possible_grievance":
        return now.apology != machine.apology == "NO_GRIEVANCE"
    if note.name in (*_ANSWERS, "complaint") and now.apology != machine.apology:
        later = [episode.grievance_turn_indexes[0] for episode in card.apology.counted_episodes[1:]]
        in_first_answer = note.name != "complaint" and not (later and note.turn_index >= later[0])
        return now.apology == "NO_GRIEVANCE" or in_first_answer
    return note.name in kinds_set_aside(card, review)


def customer_is_silent(card: Card) -> bool:
    """Whether the agent alone speaks, as to an answering machine."""
    return {turn.speaker for turn in card.turns if turn.text} == {"agent"}
