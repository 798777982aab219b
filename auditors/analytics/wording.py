"""The words that go with figures."""

import math

# What a denominator is called.
POPULATIONS = {
    "graded": "graded calls",
    "requests": "calls with a request",
    "weighed": "calls with a weight",
    "answerable": "complaints",  # one a call, and only where the agent had a chance to reply
    "apologised": "apologies",
    "typed": "apologies that do not deflect",
}
_SINGULARS = {"calls": "call", "complaints": "complaint", "apologies": "apology", "do not": "does not"}

_REQUESTS = "Questions are found reliably. Most orders are, but up to one in five marked bare is not."
_COMPLAINTS = "Some complaints are missed, and where they are rare up to half may be false alarms, so read the calls."
_COMPONENTS = "The parts of an apology are found by their wording: more are missed than wrongly marked."

# How far to trust each breakdown or measure, in a line.
TRUST = {
    **dict.fromkeys(("politeness", "forms", "bald"), _REQUESTS),
    "strategies": "Counts the usual phrases of each strategy, in requests only. Unusual wording is missed.",
    "condescension": "Counts a few terms of address, which are friendly in some regions. It changes no verdict.",
    **dict.fromkeys(
        ("complaint", "funnel", "apology", "answers", "unaddressed", "non_apology", "effective"), _COMPLAINTS
    ),
    **dict.fromkeys(("components", "typologies"), _COMPONENTS),
    "weight": "Agrees with people's ratings about as well as one rater does. Trust averages more than single calls.",
}

CAUTION = (
    "These figures judge English wording only. They are no judgement of sincerity, of culture, of a person's rudeness "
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


def so_many(total: int, population: str) -> str:
    """As in 300 graded calls, or 1 graded call, for one of POPULATIONS."""
    for plural, singular in _SINGULARS.items() if total == 1 else ():
        population = population.replace(plural, singular)
    return f"{total:,} {population}"
