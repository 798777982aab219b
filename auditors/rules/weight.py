"""The markers of Politeness Weight. An id's middle part names the term that it counts toward.

Saved profiles name these ids, so none may be renamed or removed. Phrases may have anchors, but no gaps.
"""

from auditors.rules import directives, formality, hedges

RULES = (*hedges.RULES, *formality.RULES, *directives.RULES)

# Inside an order these only describe what is wanted ("Tell me when it was sent"), and soften nothing.
INCIDENTAL = frozenset({"weight.hedge.modal", "weight.formality.passive", "weight.formality.formal_phrasing"})

# A turn that challenges or attacks the listener is not made gentler by a slight marker ("Maybe you never read it").
HOSTILE = frozenset(
    f"weight.directive.{name}"
    for name in (
        *("why", "negative_question", "challenge", "disbelief"),
        *("accusation", "criticism", "dismissal", "impatience", "abuse"),
    )
)
SLIGHT = INCIDENTAL | {f"weight.hedge.{name}" for name in ("softener", "opinion", "appearance", "minimiser")}
