"""Grades wording before it ships: a script, or a draft reply to a complaint. Nothing is stored."""

import re

from msgspec.structs import replace

from auditors.call import Call, Turn
from auditors.card import Card, Value
from auditors.coaching.fixes import Fix, fixes_for
from auditors.errors import InputError
from auditors.grader import Grader, grader_for
from auditors.readers import Upload, read
from auditors.settings import Settings

LONGEST_DRAFT = 50_000  # characters
STOCK_COMPLAINT = "I want to complain. You let me down, and this is unacceptable."

_BULLET = re.compile(r"^[ \t]*(?:[-*•–]|\d+[.)])[ \t]+", re.MULTILINE)
# A line that goes on in lower case was only wrapped.
_OPEN_LINE_END = re.compile(r"(?<=\w)[ \t]*(?:\r?\n\s*(?=[^\sa-z])|\Z)")


class GradedDraft(Value, frozen=True):
    card: Card
    fixes: list[Fix]


def grade_script(text: str, grader: Grader | None = None, campaign: str | None = None) -> GradedDraft:
    """Every line is the agent's, unless labels such as "Agent:" and "Customer:" say who speaks."""
    _check(text, "script")
    calls = list(read(Upload("script.txt", text.encode(errors="replace"))))
    # A guess at the sides would take headings such as "Greeting:" for speakers, and leave their lines ungraded.
    if len(calls) == 1 and isinstance(calls[0], Call) and _names_its_agent(calls[0]):
        return _grade(calls[0].turns, grader, campaign)
    return _grade((Turn("agent", text),), grader, campaign)


def grade_reply(
    reply: str, complaint: str = "", grader: Grader | None = None, campaign: str | None = None
) -> GradedDraft:
    """The reply as an answer to the complaint. A stock one is added if it is missing or too mild to count."""
    _check(reply, "reply")
    if grader and any(check.must_say for check in grader.settings.checks):  # those are asked of a whole call
        grader = grader_for(
            replace(grader.settings, checks=[each for each in grader.settings.checks if each.never_say])
        )
    if complaint.strip():
        _check(complaint, "complaint")
        draft = _grade((Turn("callee", complaint), Turn("agent", reply)), grader, campaign)
        if draft.card.apology.episodes or draft.card.not_graded:
            return draft
    return _grade((Turn("callee", f"{STOCK_COMPLAINT} {complaint}".strip()), Turn("agent", reply)), grader, campaign)


def _names_its_agent(call: Call) -> bool:
    return call.sides != "guessed" and any(turn.speaker == "agent" for turn in call.turns)


def _check(text: str, what: str) -> None:
    if not text.strip():
        raise InputError(f"The {what} is empty.")
    if len(text) > LONGEST_DRAFT:
        raise InputError(f"The {what} is longer than {LONGEST_DRAFT:,} characters. Grade it in parts.")


def _grade(turns: tuple[Turn, ...], grader: Grader | None, campaign: str | None) -> GradedDraft:
    grader = grader or grader_for(Settings())
    turns = tuple(Turn(turn.speaker, _as_sentences(turn.text)) for turn in turns)
    card = grader.grade(Call(turns, call_id="draft", source="draft", campaign=campaign))
    return GradedDraft(card, fixes_for(card, grader))


def _as_sentences(text: str) -> str:
    """Writers end a sentence with a line break, where a transcript would have a full stop."""
    return _OPEN_LINE_END.sub(". ", _BULLET.sub("", text)).strip()
