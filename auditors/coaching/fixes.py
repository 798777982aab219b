"""What to say instead: one fix for each finding on a card."""

from typing import Literal

from auditors.card import Card, Episode, Value
from auditors.coaching.findings import FORBIDDEN, Finding, Kind, finding_in, findings_of
from auditors.coaching.outline import Step, model_reply, outline
from auditors.coaching.rewrite import rewrite_request
from auditors.grader import Grader, grader_for
from auditors.grader.apology import components_of
from auditors.settings import Settings

_ASK = 'Ask instead of ordering, or at least say "please" in the same sentence.'
_ASK_AFRESH = (
    'Reword this one by hand. Put what you need in a short sentence of its own, as in "Could you ..., please?", and '
    "leave out any order about how the person should behave. A step that helps them may stay as it is."
)
_INSTEAD: dict[Kind, str] = {
    "threat": "State only a real and lawful consequence, plainly, and offer a way forward.",
    "insult": "Speak of the problem and never of the person. If you are being abused, say so calmly and end the call.",
    "blame": "Give the cause without scolding, and go on to what can be done now.",
    "dismissal": "Hear them out. Then say what you can do, or who can.",
    "never_say": "One of the team's own checks forbids it.",
}
_NO_DEFLECTION = 'Apologise for what happened, not for their reaction, and with no "if".'
_SAY_SORRY = "The complaint got no apology. If the fault was ours, say sorry before anything else."


class Fix(Value, frozen=True):
    kind: Kind | Literal["no_apology"]
    sentence: str  # the agent's words, or the complaint that got no apology
    better: str | None  # a rewritten request, or a model reply with [blanks]; None where only advice is safe
    advice: str
    outline: list[Step]  # empty but for an apology


def fix_for(card: Card, finding: Finding, grader: Grader | None = None) -> Fix:
    """The fix for one of `findings_of(card)`. Pass the grader that made the card, if it has settings of its own."""
    settings = grader.settings if grader else Settings()
    if finding.kind in FORBIDDEN:
        return Fix(finding.kind, finding.sentence, None, f"Never say this. {_INSTEAD[finding.kind]}", [])
    if finding.kind == "bald":
        request = next(
            request
            for request in card.politeness.requests
            if (request.turn_index, request.sentence) == (finding.turn_index, finding.sentence)
        )
        better = rewrite_request(request, card.politeness, grader or grader_for(settings))
        return Fix("bald", finding.sentence, better, _ASK if better else _ASK_AFRESH, [])
    episode = next(episode for episode in card.apology.counted_episodes if finding_in(card, episode) == finding)
    return _weak_apology(episode, finding, settings)


def _weak_apology(episode: Episode, finding: Finding, settings: Settings) -> Fix:
    advice = [_NO_DEFLECTION] if finding.kind == "deflection" else []
    given = components_of({mark.rule for mark in episode.marks})  # also those that a deflection overrides
    steps = outline(given, settings)
    advice += [step.advice for step in steps if step.essential and not step.present]
    return Fix(finding.kind, finding.sentence, model_reply(settings), " ".join(advice), steps)


def fixes_for(card: Card, grader: Grader | None = None) -> list[Fix]:
    """A fix for each finding, then for each complaint that the agent could have apologised for and did not."""
    said = [fix_for(card, finding, grader) for finding in findings_of(card) if finding.kind in (*FORBIDDEN, "bald")]
    return said + apology_fixes_for(card, grader.settings if grader else None)


def apology_fixes_for(card: Card, settings: Settings | None = None) -> list[Fix]:
    """Those of `fixes_for` that concern apologies."""
    settings = settings or Settings()
    weak = [(episode, finding) for episode in card.apology.counted_episodes if (finding := finding_in(card, episode))]
    return [_weak_apology(episode, finding, settings) for episode, finding in weak] + [
        _missing_apology(card, episode, settings)
        for episode in card.apology.counted_episodes
        if episode.verdict == "GRIEVANCE_UNADDRESSED" and not episode.no_chance_to_reply
    ]


def _missing_apology(card: Card, episode: Episode, settings: Settings) -> Fix:
    first = episode.grievance_turn_indexes[0]
    complaint = next(grievance.sentence for grievance in card.apology.grievances if grievance.turn_index == first)
    steps = outline(["REPAIR"] if episode.repair_without_apology else [], settings)
    return Fix("no_apology", complaint, model_reply(settings), _SAY_SORRY, steps)
