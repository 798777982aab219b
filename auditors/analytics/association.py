"""How calls ended, by verdict. This is association: nothing here shows a cause."""

from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np

from auditors.analytics.conditions import CONDITIONS, holds
from auditors.analytics.dataset import Selection
from auditors.analytics.filters import drill, joined
from auditors.analytics.groups import count_by, split
from auditors.analytics.measures import FEWEST_CALLS
from auditors.analytics.statistics import ALPHA, independence
from auditors.analytics.tallies import BREAKDOWNS, Tally, tally_rows
from auditors.analytics.wording import percent

_MOST_OUTCOMES = 6
# Mostly hang-ups and voicemail, whose outcome differs as a matter of course.
_NO_WORDING = ("NO_AGENT_REQUESTS", "unclear")
_ASSOCIATION = "This is association, not cause: harder calls may bring both the wording and the outcome."


@dataclass(frozen=True, eq=False)
class Outcomes(Tally):
    """A tally whose groups are verdicts and whose names are outcomes."""

    p_value: float | None
    sentence: str  # holds users' text


def outcomes(calls: Selection, auditor: Literal["politeness", "apology"] = "politeness") -> Outcomes:
    """The share of each common outcome among the calls of each verdict that have an outcome."""
    columns, verdicts = calls.data.columns, BREAKDOWNS[auditor].conditions
    known = Selection(calls.data, calls.filters, calls.mask & holds(columns, "graded") & ~columns.among("outcome", ""))
    groups = split(known, "outcome", _MOST_OUTCOMES)
    counts = count_by(known, groups, verdicts)
    totals = counts.sum(axis=0)
    rows = tally_rows(
        [
            (
                CONDITIONS[verdict].label.text,
                outcome.label,
                outcome.label,
                counts[outcome.code, place],
                totals[place],
                joined(outcome.drill, drill(having=verdict)),
            )
            for place, verdict in enumerate(verdicts)
            if totals[place]
            for outcome in groups.shown
        ]
    )
    enough = (totals >= FEWEST_CALLS) & ~np.isin(verdicts, _NO_WORDING)
    shown = counts[[outcome.code for outcome in groups.shown]]
    p_value = independence(np.vstack([shown, totals - shown.sum(axis=0)])[:, enough])
    notes = [f"The {len(groups.shown)} commonest of {len(groups.shown) + groups.hidden:,} outcomes."] * bool(
        groups.hidden
    )
    if p_value is None:
        sentence = "Too few calls, verdicts or outcomes to say whether outcome goes with verdict."
    elif p_value >= ALPHA:
        sentence = "The differences in outcome between verdicts could be chance."
    else:
        judged = [CONDITIONS[verdict].label.text for verdict in compress(verdicts, enough)]
        tested = rows[rows["group"].isin(judged)]
        shares = tested.groupby("name")["share"]
        widest = tested[tested["name"] == (shares.max() - shares.min()).idxmax()].sort_values("share")
        low, high = widest.iloc[0], widest.iloc[-1]
        sentence = (
            f"Outcome goes with verdict more than chance explains: {percent(high['share'])} of “{high['group']}” calls "
            f"ended as “{high['name']}”, against {percent(low['share'])} of “{low['group']}” calls."
        )
    title, population = f"Outcome by {auditor} verdict", "graded calls with an outcome"
    return Outcomes(title, rows, "outcome", population, notes, _ASSOCIATION, False, p_value, sentence)
