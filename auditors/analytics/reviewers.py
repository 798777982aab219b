"""How often reviewers agree with the machine, by verdict and by rule."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from auditors import labels
from auditors.analytics.conditions import VERDICTS, holds
from auditors.analytics.dataset import Selection
from auditors.analytics.estimation import FEWEST_CALLS
from auditors.analytics.evidence import REVIEWS_OPENED, auditor_of
from auditors.analytics.filters import drill, joined
from auditors.analytics.statistics import Sums, rate_interval
from auditors.analytics.wording import percent
from auditors.labels import counted
from auditors.rules import WHY


class Agreement(NamedTuple):
    """Both tables have the rows: auditor, name, label, count (reviewed), agreed, overridden, share (agreed), low, high,
    too_few, drill (the `count` calls) and overridden_drill."""

    reviewed: int
    agreed: int
    by_verdict: pd.DataFrame
    by_rule: pd.DataFrame  # the most overridden first
    notes: list[str]

    @property
    def text(self) -> str:
        if not self.reviewed:
            return "No call here has been reviewed yet."
        share = percent(self.agreed / self.reviewed)
        return (
            f"Reviewers kept every verdict on {self.agreed:,} of {counted(self.reviewed, 'reviewed call')} ({share})."
        )


def agreement(calls: Selection) -> Agreement:
    """For each verdict that reviewers were shown, and each rule that fired, how many of them kept that verdict."""
    by_verdict = [
        (
            auditor,
            name,
            labels.text_of(name),
            calls.count(f"seen_{name}"),
            calls.count(f"seen_{name}", f"{auditor}_overridden"),
            drill(having=f"seen_{name}"),
        )
        for auditor, names in VERDICTS.items()
        for name in names
    ]
    reviewed = calls.count("reviewed")
    by_rule = _table(_rule_cells(calls) if reviewed else [])
    notes = ["Reviewers choose what to review, mostly the worst calls, so this is not the accuracy on all calls."]
    if changed := calls.count("changed_since_review"):
        notes.append(f"A verdict has changed on {counted(changed)} since the review, so no rule is counted there.")
    if np.count_nonzero(holds(calls.data.facts, "reviewed")[: len(calls.data)]) > REVIEWS_OPENED:
        notes.append(f"Rules are counted on the {REVIEWS_OPENED:,} reviewed calls that were imported last.")
    by_rule = by_rule.sort_values(["overridden", "count", "name"], ascending=[False, False, True], ignore_index=True)
    return Agreement(reviewed, calls.count("agreed"), _table(by_verdict), by_rule, notes)


def _rule_cells(calls: Selection) -> Iterable[tuple[str, str, str, int, int, str]]:
    for rule, rows in calls.data.reviewed_rules.items():
        auditor = auditor_of(rule)
        if calls.filters.reviewed_rule not in ("", rule):
            continue
        selected = rows[calls.mask[rows]]
        overridden = int(holds(calls.data.facts, _overruling(auditor, rule))[selected].sum())
        yield auditor, rule, WHY[rule], len(selected), overridden, drill(reviewed_rule=rule)


def _overruling(auditor: str, name: str) -> str:
    """The condition of the calls in which a verdict or a rule was overruled. Signals are dismissed one by one."""
    return f"{name.split('.')[1] if auditor == 'signal' else auditor}_overridden"


def _table(cells: Iterable[tuple[str, str, str, int, int, str]]) -> pd.DataFrame:
    rows = []
    for auditor, name, label, count, overridden, narrowing in cells:
        if count:
            agreed = Sums(count, count - overridden, count - overridden)
            figures = (count, count - overridden, overridden, agreed.mean, *rate_interval(agreed), count < FEWEST_CALLS)
            rows.append(
                (auditor, name, label, *figures, narrowing, joined(narrowing, drill(having=_overruling(auditor, name))))
            )
    names = "auditor name label count agreed overridden share low high too_few drill overridden_drill"
    return pd.DataFrame(rows, columns=names.split())
