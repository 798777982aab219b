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

_REQUESTS = "Requests are found by their wording and seldom missed; a few orders are misjudged, so read some."
_COMPLAINTS = "Only clear complaints count: quiet ones can be missed, and a calm call is sometimes flagged."
_APOLOGIES = "The least certain grade: trust a trend over many calls more than the verdict on any one."

# How far to trust each breakdown or measure, in a line.
TRUST = {
    **dict.fromkeys(("politeness", "forms", "bald"), _REQUESTS),
    "strategies": "Counts the usual phrases of each strategy, in requests only. Unusual wording is missed.",
    "condescension": "Counts a few terms of address, which are friendly in some regions. It changes no verdict.",
    **dict.fromkeys(("complaint", "funnel", "unaddressed"), _COMPLAINTS),
    **dict.fromkeys(("apology", "answers", "typologies", "effective", "non_apology"), _APOLOGIES),
    "components": "Components are found by their wording: one said in an unusual way is missed.",
    "weight": "A rough guide that agrees only moderately with people's ratings. Compare averages, not single calls.",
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
