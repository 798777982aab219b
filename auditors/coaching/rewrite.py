"""A better wording for a bald request, offered only if it is plainly an order and the auditor passes the result."""

import re

from auditors.call import Call, Turn
from auditors.card import Card, Politeness, Request
from auditors.coaching.orders import soften
from auditors.grader import Grader, grader_for
from auditors.rules.instructions import PLAIN_ORDER
from auditors.settings import Settings


def rewrite(text: str, grader: Grader | None = None) -> str | None:
    """The text, masked, with each bare order made a request.

    None if it has none, if one has no safe rewrite, or if the text holds something that must never be said.
    """
    grader = grader or grader_for(Settings())
    card = _grade(text, grader)
    orders = [request for request in card.politeness.requests if request.grade == "BALD"]
    if not orders or card.conduct.forbidden:
        return None
    text = card.turns[0].text
    for order in reversed(orders):
        better = rewrite_request(order, card.politeness, grader)
        if better is None:
            return None
        text = text[: order.start] + better + text[order.end :]
    return None if _grade(text, grader).politeness.counts.bald else text


def rewrite_request(request: Request, politeness: Politeness, grader: Grader) -> str | None:
    """A bald request of a card as a polite one, less any pet name that `politeness` found in it."""
    if request.marks[0].rule != PLAIN_ORDER.id:
        return None  # it may be help, or the agent's own plan, which "could you" would make absurd
    sentence, start = request.sentence, request.marks[0].start - request.start
    for advisory in reversed(politeness.advisories):
        if advisory.turn_index == request.turn_index and request.start <= advisory.start < request.end:
            sentence, start = _without(sentence, advisory.start - request.start, advisory.end - request.start, start)
    better = soften(sentence, start)
    if better is None:
        return None
    audit = _grade(better, grader).politeness
    return better if audit.verdict == "COURTEOUS" and not audit.advisories else None


def _without(sentence: str, start: int, end: int, verb: int) -> tuple[str, int]:
    """The sentence without a form of address and its comma, and where the verb then stands."""
    before = re.sub(r"(?i)[,\s]*(?:\b(?:my|there['’]s a))?\s*$", "", sentence[:start])
    after = sentence[end:] if before else sentence[end:].lstrip(", ")
    return before + after, verb - (len(sentence) - len(before + after) if start < verb else 0)


def _grade(text: str, grader: Grader) -> Card:
    return grader.grade(Call((Turn("agent", text),)))
