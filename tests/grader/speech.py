"""Shorthand for grading a few turns."""

from auditors.call import Call, Turn
from auditors.grader import grader_for

COMPLAINT = "You have billed me twice and that is unacceptable."


def call_of(*lines, **details):
    """Each line opens with "a:" (agent), "c:" (callee) or "u:" (unknown)."""
    sides = {"a": "agent", "c": "callee", "u": "unknown"}
    return Call(tuple(Turn(sides[line[0]], line[2:]) for line in lines), **details)


def grade(*lines, settings=None):
    return grader_for(settings).grade(call_of(*lines))


def words_at(card, mark):
    return card.turns[mark.turn_index].text[mark.start : mark.end]


def grades_of(card):
    """Everything that a card concludes, without its text and offsets."""
    return (
        card.not_graded,
        card.politeness.verdict,
        [(request.form, request.grade, request.strategies) for request in card.politeness.requests],
        card.politeness.counts,
        card.apology.verdict,
        card.apology.possible_grievances,
        [(episode.verdict, episode.components_present, episode.typology) for episode in card.apology.episodes],
        card.weight.score,
    )
