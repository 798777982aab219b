"""What a set of calls should change as a whole: its unanswered complaints, and a goal made of its top findings."""

from auditors.analytics.dataset import Selection
from auditors.analytics.listing import page_of
from auditors.analytics.recurring import Recurring, recurring
from auditors.coaching.findings import FORBIDDEN
from auditors.coaching.fixes import apology_fixes_for
from auditors.coaching.goals import Goal, goal_from

_EXAMPLES = 20  # calls opened in search of one that the machine, and not only a reviewer, found unanswered


def missing_apologies(calls: Selection) -> Recurring | None:
    """The calls whose complaint got no apology, as one finding that quotes the worst of them."""
    unanswered = calls.data.select(calls.filters.having_also("GRIEVANCE_UNADDRESSED"))
    keys = page_of(unanswered, size=_EXAMPLES).keys
    cards = calls.data.store.cards_by_key(keys)
    for key in filter(cards.__contains__, keys):
        for fix in apology_fixes_for(cards[key], calls.data.settings):
            if fix.kind == "no_apology":
                share = len(unanswered) / calls.count("graded")
                return Recurring(fix, len(unanswered), share, unanswered.filters, key, [])
    return None


def goal_for(calls: Selection, language: str = "English") -> Goal:
    """A `plan_call` goal that mends the habits found in most of these calls."""
    found = [habit for kind in FORBIDDEN for habit in recurring(calls, [kind], limit=5)]
    found += recurring(calls, ["bald"]) + recurring(calls, ["weak_apology", "deflection"])
    if missing := missing_apologies(calls):
        found.append(missing)
    return goal_from([habit.fix for habit in found], language)
