"""What a set of calls should change as a whole: its unanswered complaints, and a goal made of its top findings."""

from typing import get_args

from auditors.analytics.dataset import Selection
from auditors.analytics.listing import page_of
from auditors.analytics.recurring import Recurring, recurring
from auditors.card import MisconductKind
from auditors.coaching.fixes import apology_fixes_for
from auditors.coaching.goals import Goal, goal_from

_EXAMPLES = 20  # calls opened at most, in search of one that the machine, and not only a reviewer, found unanswered


def missing_apologies(calls: Selection) -> Recurring | None:
    """The calls whose complaint got no apology, as one finding that quotes the worst of them."""
    unanswered = calls.data.select(calls.filters.having_also("GRIEVANCE_UNADDRESSED"))
    for key in page_of(unanswered, size=_EXAMPLES).keys:
        # Opening a call grades it, and the first one nearly always serves.
        card = calls.data.store.cards_by_key([key]).get(key)
        for fix in apology_fixes_for(card, calls.data.settings) if card else []:
            if fix.kind == "no_apology":
                share = len(unanswered) / calls.count("graded")
                return Recurring(fix, len(unanswered), share, unanswered.filters, key, [])
    return None


def goal_for(calls: Selection, language: str = "English") -> Goal:
    """A `plan_call` goal that mends the habits found in most of these calls."""
    # A goal quotes no misconduct, so one habit of each kind is enough to bring its rule in.
    found = [habit for kind in get_args(MisconductKind) for habit in recurring(calls, [kind], limit=1)]
    found += recurring(calls, ["never_say"], limit=5)
    found += recurring(calls, ["bald"]) + recurring(calls, ["weak_apology", "deflection"])
    if missing := missing_apologies(calls):
        found.append(missing)
    return goal_from([habit.fix for habit in found], language)
