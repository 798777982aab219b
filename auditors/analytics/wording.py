"""The words that go with figures."""

import math

# What a denominator is called.
POPULATIONS = {
    "graded": "graded calls",
    "requests": "calls with a request",
    "weighed": "calls with a weight",
    "answerable": "complaints",  # one a call, and only where the agent had a chance to reply
    "apologised": "apologies",
    "checked": "checked calls",  # those that one of the team's own checks applies to
    "typed": "apologies that do not deflect",
}
_SINGULARS = {"calls": "call", "complaints": "complaint", "apologies": "apology", "do not": "does not"}

# How far to trust a figure, in a line, by what it is made of.
TRUST = {
    "requests": "Questions are found reliably. Some orders are missed, and some marked bare are really help.",
    "strategies": "Counts the usual phrases of each strategy, in requests only. Unusual wording is missed.",
    "grievances": "Some complaints are missed, and some are false alarms, above all in long calls. Read the calls.",
    "conduct": "Found by wording, so some misconduct is missed and some is wrongly marked. Read the calls.",
    "signals": "A signal can be missed: this is no safety net for people at risk. None counts against the agent.",
    "checks": "A check looks for the very phrases that the team listed, so other wording does not count.",
    "components": "The parts of an apology are found by their wording: more are missed than wrongly marked.",
}

CAUTION = (
    "These figures judge English wording only. They are no judgement of sincerity, of culture, of a person's character "
    "or of an agent's right to ask, and no grounds to act without a human look. Agents get different calls, and "
    "where the company is not at fault, no apology may be right."
)


def percent(share: float) -> str:
    """A share as it is shown. Rounding never turns some calls into none, or most into all."""
    if math.isnan(share):
        return "–"
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def weight_words(weight: float, neutral: float) -> str:
    """A mean weight in a word or two, by how far it lies from that of wording with no courtesy and no order in it."""
    way = (weight - neutral) / max(1 - neutral, 1e-9)  # a greeting, thanks or hedge in every turn goes a fifth of it
    return "Blunt" if way < -0.01 else "Direct" if way < 0.2 else "Tactful" if way < 0.4 else "Deferential"


def so_many(total: int, population: str) -> str:
    """As in 300 graded calls, or 1 graded call, for one of POPULATIONS."""
    if total == 1:
        for plural, singular in _SINGULARS.items():
            population = population.replace(plural, singular)
    return f"{total:,} {population}"
