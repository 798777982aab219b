"""A number that calls bear, such as a satisfaction score, against their verdicts. It shows association, not cause."""

import re
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from auditors import labels
from auditors.analytics.conditions import CONDITIONS, VERDICTS, holds
from auditors.analytics.dataset import Dataset, Selection
from auditors.analytics.dimensions import dimension_text, number_in
from auditors.analytics.estimation import FEWEST_FOR_A_MEAN_TEST, Estimate
from auditors.analytics.filters import drill
from auditors.analytics.measures import Measure
from auditors.analytics.statistics import ALPHA, Sums, mean_interval, mean_tail
from auditors.analytics.tallies import FAINT_NOTE, Series, estimate_rows
from auditors.text.field_names import FIELD

Auditor = Literal["politeness", "apology", "conduct"]

_SATISFACTION = re.compile("csat|nps|satisf|score|rating|stars")
_NO_AMOUNT = re.compile(r"[:_](?:id|no|number|code|ref|zip|ext|extension|year|team|queue|site|group|store|branch)$")
_ASSOCIATION = "This is association, not cause: harder calls may bring both the wording and the score."


@dataclass(frozen=True, kw_only=True)
class _Score(Measure):
    lowest: float
    highest: float

    def text(self, value: float) -> str:
        return super().text(value) if np.isnan(value) else f"{value:,.2f}"


@dataclass(frozen=True)
class _Mean(Estimate):
    measure: _Score

    @property
    def interval(self) -> tuple[float, float]:
        low, high = mean_interval(self.sums)
        return max(low, self.measure.lowest), min(high, self.measure.highest)


def score_fields(data: Dataset) -> list[str]:
    """The dimensions that hold amounts and not labels, those that sound like satisfaction first."""

    def holds_amounts(field: str) -> bool:
        is_number = [number_in(name) is not None for name in data.facts.names(field)[1:]]
        return sum(is_number) >= max(2, len(is_number) / 2) and not _NO_AMOUNT.search(field)

    fields = data.facts.remember("score fields", lambda: list(filter(holds_amounts, data.facts.fields)))
    return sorted(fields, key=lambda field: not _SATISFACTION.search(field))


def has_scores(calls: Selection, field: str) -> bool:
    return bool((calls.mask & ~np.isnan(calls.data.numbers(field))).any())


def scores(calls: Selection, field: str, auditor: Auditor = "politeness") -> Series:
    """The mean of a numeric field among the calls of each verdict, with its interval."""
    field, facts = calls.data.dimension(field), calls.data.facts
    name, numbers = dimension_text(field), calls.data.numbers(field)
    scored = calls.mask & ~np.isnan(numbers)
    known = numbers[~np.isnan(numbers)]
    score = _Score(
        name=field,
        label=f"Mean {name}",
        meaning=f"The mean {name} of the calls that have one.",
        trust=_ASSOCIATION,
        colour=labels.BLUE,
        base="graded",
        lowest=known.min(initial=np.inf),
        highest=known.max(initial=-np.inf),
    )
    means, cells = {}, []
    for verdict in VERDICTS[auditor]:
        if len(values := numbers[scored & holds(facts, verdict)]):
            label = CONDITIONS[verdict].label.text
            means[label] = _Mean(score, Sums(len(values), float(values.sum()), float(values @ values)), calls.filters)
            cells.append((label, means[label], drill(having=verdict, scored=field.removeprefix(FIELD))))
    rows = estimate_rows(cells)
    answered = calls.where(scored).count("graded")
    notes = [_finding(means), f"{answered:,} of {labels.counted(calls.count('graded'), 'graded call')} have a number."]
    if rows["too_few"].any():
        notes.append(FAINT_NOTE)
    return Series(
        title=f"{score.label} by verdict",
        rows=rows,
        by="verdict",
        population=f"graded calls with a number for {name}",
        notes=notes if means else [],
        trust=_ASSOCIATION,
        measure=score,
    )


def _finding(means: dict[str, _Mean]) -> str:
    """The clearest difference between two verdicts, allowing for every pair that was looked at (Bonferroni)."""
    tested = sorted((mean.value, label) for label, mean in means.items() if mean.total >= FEWEST_FOR_A_MEAN_TEST)
    pairs = [
        (mean_tail(means[low].sums, means[high].sums), low, high) for (_, low), (_, high) in combinations(tested, 2)
    ]
    if not pairs:
        needed = f"two verdicts with {FEWEST_FOR_A_MEAN_TEST} scores each"
        return f"Too few calls to say whether it goes with the verdict: that takes {needed}."
    tail, low, high = min(pairs)
    if 2 * tail * len(pairs) >= ALPHA:
        return "The differences could be chance."
    return f"“{low}” calls average {means[low].text} and “{high}” calls {means[high].text}: more than chance explains."
