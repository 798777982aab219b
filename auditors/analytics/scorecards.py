"""Agents, teams or campaigns on every measure, against the floor and the manager's targets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from auditors.analytics.dataset import Selection
from auditors.analytics.dimensions import dimension_text, name_text
from auditors.analytics.estimation import Estimate, can_test, estimates, shown_measures, sums_by, tail
from auditors.analytics.filters import Filters
from auditors.analytics.groups import count_by, split
from auditors.analytics.measures import MEASURES, Direction, Measure
from auditors.analytics.statistics import ALPHA, WORTH_TESTING, Sums, holm, score
from auditors.analytics.tallies import neutral_weight
from auditors.analytics.wording import weight_words


class Target(NamedTuple):
    measure: Measure
    share: float

    @property
    def text(self) -> str:
        """As in at most 5%."""
        return f"{'at least' if self.measure.higher_is_better else 'at most'} {100 * self.share:g}%"

    def missed_by(self, estimate: Estimate) -> bool | None:
        """None where there are too few calls to say."""
        gap = round(estimate.value - self.share, 9)
        return None if estimate.too_few else bool(gap) and self.measure.direction(gap) == "worse"


class Score(NamedTuple):
    estimate: Estimate
    against_the_rest: Direction | None  # None unless the difference is beyond chance
    misses_target: bool | None  # None without a target, with too few calls, or where colleagues mostly answered


class Row(NamedTuple):
    name: str  # empty for the calls that have none
    label: str
    calls: int
    filters: Filters
    scores: dict[str, Score]


@dataclass(frozen=True)
class Scorecard:
    by: str
    rows: list[Row]  # by name
    floor: Row  # everyone, also those whom a filter on `by` leaves out of the rows
    measures: dict[str, Measure]  # those worth a column on a screen; each row has a score for all of MEASURES
    targets: dict[str, Target]

    def in_order(self, column: str, *, descending: bool = False) -> Self:
        """Sorted by a measure or by "calls", and else by name. Figures on too few calls come last either way."""
        sign = -1 if descending else 1

        def place(row: Row) -> tuple[int, float]:
            if column == "calls":
                return 0, sign * row.calls
            estimate = row.scores[column].estimate
            return (int(estimate.too_few), sign * estimate.value) if estimate.total else (2, 0)

        by_number = column == "calls" or column in MEASURES
        return replace(self, rows=sorted(self.rows, key=place) if by_number else self.rows[::sign])

    def table(self) -> Iterator[dict[str, str | float | None]]:
        """A row as plain values: the name, `calls`, then each measure's count and rate, and what rates are out of."""
        for row in self.rows:
            found = {name: score.estimate for name, score in row.scores.items()}
            values: dict[str, str | float | None] = {self._heading: row.label, "calls": row.calls}
            for name, estimate in found.items():
                values[f"{name}_calls"] = estimate.count
                kind = "rate" if estimate.measure.is_rate else "mean"
                values[f"{name}_{kind}"] = round(estimate.value, 6) if estimate.total else None
            values |= {f"{each.measure.base}_total": each.total for each in found.values() if each.measure.is_rate}
            values["too_few"] = " ".join(name for name in self.measures if found[name].too_few)
            values["missed_targets"] = " ".join(name for name in self.targets if row.scores[name].misses_target)
            yield values

    @property
    def _heading(self) -> str:
        """The first column's name. A field keeps its prefix if it would otherwise clash with another column."""
        name = dimension_text(self.by)
        taken = name in ("calls", "too_few", "missed_targets") or name.endswith(("_calls", "_rate", "_mean", "_total"))
        return self.by if taken else name


def scorecard(calls: Selection, by: str = "agent") -> Scorecard:
    """Every measure for each agent, campaign, version or value of a field."""
    data, by = calls.data, calls.data.dimension(by)
    picked = bool(calls.filters.named(by))
    everyone = data.select(calls.filters.picking(by, ())) if picked else calls
    groups = split(everyone, by, limit=None)
    sums, names, sizes = sums_by(groups), data.facts.names(by), everyone.sizes(by)
    codes = [group.code for group in groups.shown]
    handed_on = count_by(groups, "answerable", "handed_on")

    def is_own(measure: Measure, code: int) -> bool:
        """Whoever hands most complaints to a colleague is not judged on the answers."""
        return measure.base != "answerable" or 2 * handed_on[code] <= sums[measure.name][code].calls

    standings = {
        name: _standings(measure, [sums[name][code] if is_own(measure, code) else Sums(0, 0, 0) for code in codes])
        for name, measure in MEASURES.items()
    }
    targets = {name: target for name, measure in MEASURES.items() if (target := target_for(measure, calls))}

    def scored(estimate: Estimate, standing: Direction | None = None, *, judged: bool = True) -> Score:
        target = targets.get(estimate.measure.name) if judged else None
        return Score(estimate, standing, target.missed_by(estimate) if target else None)

    wanted, rows = calls.sizes(by) if picked else sizes, []
    for place, code in enumerate(codes):
        if (name := names[code]) in wanted:
            own = calls.filters.only(by, name)
            scores = {
                key: scored(
                    Estimate(measure, sums[key][code], own), standings[key][place], judged=is_own(measure, code)
                )
                for key, measure in MEASURES.items()
            }
            rows.append(Row(name, name_text(by, name), sizes[name], own, scores))
    overall = {name: scored(estimate) for name, estimate in estimates(everyone).items()}
    # A kind of misconduct needs no column of its own, as its verdict's column counts it.
    shown = {
        name: measure
        for name, measure in shown_measures(everyone).items()
        if measure.judges_agent and not (measure.shown_with and measure.moves_with)
    }
    return Scorecard(by, rows, Row("", "Everyone", len(everyone), everyone.filters, overall), shown, targets)


def target_for(measure: Measure, calls: Selection) -> Target | None:
    share = calls.data.settings.targets.get(measure.name)
    return None if share is None else Target(measure, share)


def weight_in_words(weight: Estimate, calls: Selection) -> str:
    """As in Tactful. Empty if there is no weight, or these calls' profiles put plain wording at different weights."""
    neutral = neutral_weight(calls)
    return weight_words(weight.value, neutral) if weight.total and neutral is not None else ""


def _standings(measure: Measure, rows: list[Sums]) -> list[Direction | None]:
    """How each row differs from the rest. Luck marks anyone in a column at most one time in twenty (Holm)."""
    whole = Sums(*map(sum, zip(Sums(0, 0, 0), *rows, strict=True)))
    tested = {
        place: 2 * tail(measure, row, rest) if abs(score(row, rest)) > WORTH_TESTING else 1.0
        for place, row in enumerate(rows)
        if measure.judges_agent and can_test(measure, row, rest := whole.without(row))
    }
    real = {place for place, p_value in zip(tested, holm(list(tested.values())), strict=True) if p_value < ALPHA}
    return [measure.direction(row.mean - whole.mean) if place in real else None for place, row in enumerate(rows)]
