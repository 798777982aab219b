"""How calls ended, by verdict. This is association: nothing here shows a cause."""

from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np
import pandas as pd

from auditors.analytics.conditions import CONDITIONS, holds
from auditors.analytics.dataset import Selection
from auditors.analytics.estimation import FEWEST_CALLS
from auditors.analytics.filters import drill, joined
from auditors.analytics.groups import count_by, split
from auditors.analytics.statistics import ALPHA, independence
from auditors.analytics.tallies import BREAKDOWNS, Tally, tally_rows
from auditors.analytics.wording import percent

_MOST_OUTCOMES = 6
# Mostly hang-ups and voicemail, whose outcome differs as a matter of course.
_NO_WORDING = ("NO_AGENT_REQUESTS", "unclear")
_ASSOCIATION = "This is association, not cause: harder calls may bring both the wording and the outcome."


@dataclass(frozen=True, eq=False, kw_only=True)
class Outcomes(Tally):
    """A tally whose groups are verdicts and whose names are outcomes."""

    p_value: float | None
    sentence: str  # holds users' text


def outcomes(calls: Selection, auditor: Literal["politeness", "apology"] = "politeness") -> Outcomes:
    """The share of each common outcome among the calls of each verdict that have an outcome."""
    facts, verdicts = calls.data.facts, BREAKDOWNS[auditor].conditions
    known = calls.where(holds(facts, "graded") & ~facts.among("outcome", ""))
    labels = [CONDITIONS[verdict].label.text for verdict in verdicts]
    drills = [drill(having=verdict) for verdict in verdicts]
    groups = split(known, "outcome", _MOST_OUTCOMES)
    counts = np.column_stack([count_by(groups, verdict) for verdict in verdicts])
    totals = counts.sum(axis=0)
    rows = tally_rows(
        (label, outcome.label, outcome.label, counts[outcome.code, place], totals[place], joined(outcome.drill, having))
        for place, (label, having) in enumerate(zip(labels, drills, strict=True))
        if totals[place]
        for outcome in groups.shown
    )
    enough = (totals >= FEWEST_CALLS) & ~np.isin(verdicts, _NO_WORDING)
    shown = counts[[outcome.code for outcome in groups.shown]]
    p_value = independence(np.vstack([shown, totals - shown.sum(axis=0)])[:, enough])
    left_out = f"The {len(groups.shown)} commonest of {len(groups.shown) + groups.hidden:,} outcomes."
    return Outcomes(
        title=f"Outcome by {auditor} verdict",
        rows=rows,
        by="outcome",
        population="graded calls with an outcome",
        notes=[left_out] if groups.hidden else [],
        trust=_ASSOCIATION,
        exclusive=False,
        p_value=p_value,
        sentence=_sentence(p_value, rows[rows["group"].isin(compress(labels, enough))]),
    )


def _sentence(p_value: float | None, tested: pd.DataFrame) -> str:
    if p_value is None:
        return "Too few calls, verdicts or outcomes to say whether outcome goes with verdict."
    if p_value >= ALPHA:
        return "The differences in outcome between verdicts could be chance."
    shares = tested.groupby("name")["share"]
    widest = tested[tested["name"] == (shares.max() - shares.min()).idxmax()].sort_values("share")
    low, high = widest.iloc[0], widest.iloc[-1]
    return (
        f"Outcome goes with verdict more than chance explains: {percent(high['share'])} of “{high['group']}” calls "
        f"ended as “{high['name']}”, against {percent(low['share'])} of “{low['group']}” calls."
    )
