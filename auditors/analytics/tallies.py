"""The data behind the charts: counts of calls, and measures, by group or over time."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from msgspec import structs

from auditors import labels
from auditors.analytics.conditions import CONDITIONS, FORM_COLUMNS, check_condition, holds
from auditors.analytics.dataset import Selection
from auditors.analytics.days import GRAINS
from auditors.analytics.dimensions import DIMENSIONS
from auditors.analytics.estimation import FEWEST_CALLS, Estimate, sums_by
from auditors.analytics.filters import drill, joined
from auditors.analytics.groups import GROUP_LIMIT, MOST_PERIODS, By, Groups, count_by, crossed, grain_for, split
from auditors.analytics.measures import MEASURES, Measure, counted_in
from auditors.analytics.note_subjects import marks_on
from auditors.analytics.wording import POPULATIONS, TRUST
from auditors.labels import counted


class Breakdown(NamedTuple):
    """The `base` calls, counted by condition. If `exclusive`, each call meets exactly one, so the bars stack."""

    title: str
    conditions: tuple[str, ...]
    base: str
    exclusive: bool
    trust: str
    colour: str = labels.BLUE  # of what does not stack


_ANSWERS = tuple(labels.APOLOGY)[:4]
_APOLOGY_VERDICTS = (*_ANSWERS, *labels.NO_APOLOGY_VERDICT, "NO_GRIEVANCE")
_COMPLAINTS = ("answerable", *labels.NO_APOLOGY_VERDICT, "NO_GRIEVANCE")
_STEPS = ("answerable", "apologised", "real_apology", "EFFECTIVE_APOLOGY")

BREAKDOWNS = {
    "politeness": Breakdown("Politeness verdicts", tuple(labels.POLITENESS), "graded", True, TRUST["requests"]),
    "strategies": Breakdown("Politeness strategies", tuple(labels.STRATEGIES), "requests", False, TRUST["strategies"]),
    "forms": Breakdown("Request forms", tuple(labels.FORMS), "requests", False, TRUST["requests"]),
    "apology": Breakdown("Apology verdicts", _APOLOGY_VERDICTS, "graded", True, TRUST["grievances"]),
    "complaints": Breakdown("Which calls hold a complaint", _COMPLAINTS, "graded", True, TRUST["grievances"]),
    "answers": Breakdown("How complaints were answered", _ANSWERS, "answerable", True, TRUST["grievances"]),
    "funnel": Breakdown("From complaint to effective apology", _STEPS, "answerable", False, TRUST["grievances"]),
    "typologies": Breakdown("Apology types", tuple(labels.TYPOLOGIES), "typed", True, TRUST["components"]),
    "components": Breakdown("Apology components", tuple(labels.COMPONENTS), "apologised", False, TRUST["components"]),
    # Stacked with the civil calls, these two would be slivers that nobody could see or click.
    "conduct": Breakdown("Conduct verdicts", ("ABUSIVE", "RUDE"), "graded", False, TRUST["conduct"], labels.VERMILION),
    "misconduct": Breakdown(
        "Kinds of misconduct", tuple(labels.MISCONDUCT), "graded", False, TRUST["conduct"], labels.VERMILION
    ),
    "signals": Breakdown("Signals", tuple(labels.SIGNALS), "graded", False, TRUST["signals"], labels.PINK),
}
FAINT_NOTE = f"Faint marks rest on fewer than {FEWEST_CALLS} calls: too few to go by."
_REQUEST_COLUMNS = {name: name for name in labels.STRATEGIES} | FORM_COLUMNS
_MOST_NUMBERED_PERIODS = 18  # what does not stack is drawn as a grid, and each cell needs room for its number


@dataclass(frozen=True, eq=False, kw_only=True)
class ChartData:
    """Aggregates for one chart. In every row, `filters.narrowed(drill)` lists the row's `count` calls."""

    title: str
    rows: pd.DataFrame
    by: By  # "time" has become day, week or month
    population: str  # what each row's `total` counts
    notes: list[str]  # what to say beside the chart
    trust: str
    neutral: float | None = None  # for weights: where to draw the neutral line
    marks: dict[str, str] = field(default_factory=dict)  # by period, its coaching notes

    @classmethod
    def of(cls, calls: Selection, groups: Groups, base: str, rows: pd.DataFrame, **others: Any) -> Self:
        """Rows that count the `base` calls in these groups."""
        notes, population = _notes(calls, groups, base, rows), POPULATIONS[base.partition(":")[0]]
        return cls(rows=rows, by=groups.by, population=population, notes=notes, marks=marks_on(calls, groups), **others)

    @property
    def over_time(self) -> bool:
        return self.by in GRAINS

    @property
    def problem(self) -> str | None:
        """Why there is no chart to draw, if there is none."""
        if self.rows.empty or not self.rows["total"].any():
            return f"No {self.population}{' have a date' if self.over_time else ' here'}."
        if self.over_time and self.rows.loc[~self.rows["too_few"], "group"].nunique() < 2:
            return f"Too few calls for a trend, which takes two {self.by}s with {FEWEST_CALLS} {self.population} each."
        return None


@dataclass(frozen=True, eq=False, kw_only=True)
class Tally(ChartData):
    """Rows: group, name, label, count, total, share, too_few, drill."""

    exclusive: bool
    colour: str = labels.BLUE


@dataclass(frozen=True, eq=False, kw_only=True)
class Series(ChartData):
    """Rows: group, value, low, high, count, total, too_few, text, interval, basis, drill."""

    measure: Measure


def tally(calls: Selection, breakdown: str, by: By = "all", limit: int | None = GROUP_LIMIT) -> Tally:
    """One of BREAKDOWNS, counted in calls. Overall, strategies and forms also give the `requests` that use each."""
    return _tally(calls, BREAKDOWNS[breakdown], by, limit)


def check_tally(calls: Selection, check: str, by: By = "all", limit: int | None = GROUP_LIMIT) -> Tally:
    """The calls that failed and passed one of the team's own checks, of those that it applies to."""
    failed, passed, checked = (check_condition(state, check) for state in ("failed", "passed", "checked"))
    breakdown = Breakdown("Failed and passed", (failed, passed), checked, True, TRUST["checks"])
    data = _tally(calls.where(holds(calls.data.facts, checked)), breakdown, by, limit)
    return replace(data, rows=data.rows.assign(label=np.where(data.rows["name"] == failed, "Failed", "Passed")))


def _tally(calls: Selection, breakdown: Breakdown, by: By, limit: int | None) -> Tally:
    title, conditions, base, exclusive, trust, colour = breakdown
    groups = _split_for(calls, by, limit, base, MOST_PERIODS if exclusive else _MOST_NUMBERED_PERIODS)
    counts = {name: count_by(groups, *counted_in(name, base)) for name in (*conditions, base)}
    kinds = [(name, CONDITIONS[name].label.text, drill(having=counted_in(name, base))) for name in conditions]
    rows = tally_rows(
        (group.label, name, label, counts[name][group.code], counts[base][group.code], joined(group.drill, narrowing))
        for group in groups.shown
        for name, label, narrowing in kinds
    )
    if by == "all" and base == "requests":
        rows["requests"] = [int(calls.take(calls.data.facts[_REQUEST_COLUMNS[name]]).sum()) for name in conditions]
    return Tally.of(calls, groups, base, rows, title=title, trust=trust, exclusive=exclusive, colour=colour)


def series(calls: Selection, measure: str, by: By = "time", limit: int | None = GROUP_LIMIT) -> Series:
    """One of MEASURES for each group or period, with its interval."""
    return _series(calls, MEASURES[measure], _split_for(calls, by, limit, MEASURES[measure].base, MOST_PERIODS))


def trends(calls: Selection, measure: str, by: By = "campaign", limit: int = GROUP_LIMIT) -> Series:
    """One of MEASURES over time for each campaign, agent or other group, whose name is in a further column, `label`."""
    chosen, names = MEASURES[measure], split(calls, by, limit)
    grain = grain_for(calls, calls.count(chosen.base) // max(len(names.shown), 1), _MOST_NUMBERED_PERIODS)
    periods = split(names.calls, grain)
    hidden = _hidden_note(names)
    if calls.count("undated"):
        dated = np.bincount(names.codes[periods.codes > 0], minlength=names.size)
        names = names._replace(shown=[name for name in names.shown if dated[name.code]])
    data = _series(calls, chosen, crossed(names, periods))
    rows = data.rows.assign(label=[name.label for name in names.shown for _ in periods.shown])
    return replace(data, rows=rows, notes=hidden + data.notes)


def _series(calls: Selection, measure: Measure, groups: Groups) -> Series:
    sums, narrowing = sums_by(groups, [measure])[measure.name], drill(having=measure.counted)
    rows = estimate_rows(
        (group.label, Estimate(measure, sums[group.code], calls.filters), joined(group.drill, narrowing))
        for group in groups.shown
    )
    data = Series.of(calls, groups, measure.base, rows, title=measure.label, trust=measure.trust, measure=measure)
    return data if measure.is_rate else replace(data, neutral=neutral_weight(calls))


def estimate_rows(cells: Iterable[tuple[str, Estimate, str]]) -> pd.DataFrame:
    """The rows of a Series, from each group's label, estimate and drill."""
    return pd.DataFrame(
        [
            (group, e.value, *e.interval, e.count, e.total, e.too_few, e.text, e.interval_text, e.basis, narrowing)
            for group, e, narrowing in cells
        ],
        columns=["group", "value", "low", "high", "count", "total", "too_few", "text", "interval", "basis", "drill"],
    ).astype({"too_few": bool})


def tally_rows(cells: Iterable[tuple[str, str, str, int, int, str]]) -> pd.DataFrame:
    """The rows of a Tally, from each cell's group, name, label, count, total and drill."""
    rows = pd.DataFrame(cells, columns=["group", "name", "label", "count", "total", "drill"])
    rows = rows.astype({"count": np.int64, "total": np.int64})
    rows.insert(5, "share", rows["count"] / rows["total"])
    rows.insert(6, "too_few", rows["total"] < FEWEST_CALLS)
    return rows


def _split_for(calls: Selection, by: By, limit: int | None, base: str, most_periods: int) -> Groups:
    """Complaints are rarer than calls, so the grain of time goes by the calls that the figure is taken of."""
    return split(calls, grain_for(calls, calls.count(base), most_periods) if by == "time" else by, limit)


def _notes(calls: Selection, groups: Groups, base: str, rows: pd.DataFrame) -> list[str]:
    """What a chart of the `base` calls leaves out or rests thinly on."""
    notes = _hidden_note(groups)
    if len(groups.calls) > len(calls):
        notes.append("Where several agents spoke on a call, each counts for their own part of it.")
    if groups.by in GRAINS and (undated := calls.count("undated", base)):
        notes.append(f"Not drawn: {counted(undated)} without a date.")
    if "too_few" in rows and (rows["too_few"] & (rows["total"] > 0)).any():
        notes.append(FAINT_NOTE)
    if base == "answerable" and (cut_off := groups.calls.count("no_chance_to_reply")):
        notes.append(f"Left out: {counted(cut_off)} that ended before the agent could reply.")
    if base == "answerable" and (handed := groups.calls.count("handed_on")):
        notes.append(f"The totals include {counted(handed, 'complaint')} that a colleague apologised for.")
    if base == "weighed" and len(calls.profiles) > 1:
        notes.append("These campaigns use different weight profiles, so their weights are not like for like.")
    return notes


def _hidden_note(groups: Groups) -> list[str]:
    shown, every = len(groups.shown), len(groups.shown) + groups.hidden
    kind = f"{groups.by}s" if groups.by in DIMENSIONS else "groups"
    return [f"The {shown} largest of {every:,} {kind}. Use the filters to see others."] if groups.hidden else []


def neutral_weight(calls: Selection) -> float | None:
    """What a turn with no marker weighs, on [0, 1]. None if these calls' profiles differ on it."""
    neutrals = {structs.replace(p, scale="unit", threshold=None).neutral for p in calls.profiles.values()}
    return neutrals.pop() if len(neutrals) == 1 else None
