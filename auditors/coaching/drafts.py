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

_BULLET = re.compile(
    r"""\s* (?: (?: [-*+–—] | \(? (?:\d+|[a-z]|[ivx]+) [.)] ) \s+ (?: \[[ x]\] \s+ )?
              | [•◦▪‣·●○■\uf0b7] \s*  # the last is Word's
              | - (?=[^\W\d]|["“]) )""",
    re.VERBOSE,
)
_QUOTED = re.compile(r'^["“]([^"“”]+)["”](?=[.,;]?$)')
_OPEN_END = re.compile(r"(?<![.?!…:])(?<![.?!…][\"”’')])[,;]?$")
_LABEL = re.compile(r"\s*\w+:")
_WRAPPED_AT = 60  # characters; no editor breaks a shorter line by itself


class GradedDraft(Value, frozen=True):
    card: Card
    fixes: list[Fix]


def grade_script(text: str, grader: Grader | None = None, campaign: str | None = None) -> GradedDraft:
    """Every line is the agent's, unless labels such as "Agent:" and "Customer:" say who speaks."""
    _check(text, "script")
    if any(map(_BULLET.match, text.splitlines())):  # a reader would join one speaker's lines, bullets and all
        text = _as_sentences(text)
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
    """A sentence a line, without bullets. Writers end one with a line break, where a transcript has a full stop."""
    items: list[list[str]] = [[]]
    for line in map(str.rstrip, text.splitlines()):
        if bullet := _BULLET.match(line):
            items.append([line[bullet.end() :]])
        elif _goes_on(items[-1], line):
            items[-1].append(line)
        else:
            items.append([line] if line else [])
    sentences = (_QUOTED.sub(r"\1", " ".join(map(str.strip, lines))) for lines in items)
    return "\n".join(_OPEN_END.sub(".", sentence, count=1) for sentence in sentences if sentence)


def _goes_on(above: list[str], line: str) -> bool:
    """Whether a line was only wrapped. Lower case alone does not tell, where the writer never uses capitals."""
    if not above or not line.lstrip()[:1].islower() or _LABEL.match(line):
        return False
    indented = line[0].isspace() and not above[0][:1].isspace()
    return indented or not above[0].lstrip()[:1].islower() or len(above[-1]) >= _WRAPPED_AT or above[-1].endswith(",")
