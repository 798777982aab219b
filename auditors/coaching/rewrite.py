"""A better wording for a bald request, offered only if the politeness auditor passes it."""

import re

from auditors.call import Call, Turn
from auditors.card import Politeness, Request
from auditors.coaching.orders import soften
from auditors.grader import Grader, grader_for
from auditors.settings import Settings


def rewrite(sentence: str, grader: Grader | None = None) -> str | None:
    """One bald sentence as a polite request. None if it is not bald, or if no safe rewrite exists."""
    grader = grader or grader_for(Settings())
    politeness = _audit(sentence, grader)
    request = next((request for request in politeness.requests if request.grade == "BALD"), None)
    return None if request is None else rewrite_request(request, politeness, grader)


def rewrite_request(request: Request, politeness: Politeness, grader: Grader) -> str | None:
    """The same for a bald request on a card, whose `politeness` knows of any pet name in it."""
    sentence, start = request.sentence, request.marks[0].start - request.start
    for advisory in reversed(politeness.advisories):
        if advisory.turn_index == request.turn_index and request.start <= advisory.start < request.end:
            sentence, start = _without(sentence, advisory.start - request.start, advisory.end - request.start, start)
    better = soften(sentence, start)
    if better is None:
        return None
    audit = _audit(better, grader)
    return better if audit.verdict == "COURTEOUS" and not audit.advisories else None


def _without(sentence: str, start: int, end: int, verb: int) -> tuple[str, int]:
    """The sentence without a form of address and its comma, and where the verb then stands."""
    before = re.sub(r"(?i)[,\s]*(?:\b(?:my|there['’]s a))?\s*$", "", sentence[:start])
    after = sentence[end:] if before else sentence[end:].lstrip(", ")
    return before + after, verb - (len(sentence) - len(before + after) if start < verb else 0)


def _audit(sentence: str, grader: Grader) -> Politeness:
    return grader.grade(Call((Turn("agent", sentence),))).politeness
