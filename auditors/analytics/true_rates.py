"""What random audits say of some calls: how well the grader does on them, and the rates corrected for its errors."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple, get_args

import numpy as np

from auditors.analytics import correction
from auditors.analytics.conditions import holds
from auditors.analytics.correction import NO, OUTSIDE, UNKNOWN, YES, Audited, Population
from auditors.analytics.dataset import Selection
from auditors.analytics.days import span_text
from auditors.analytics.dimensions import dimension_text, name_text
from auditors.analytics.fact_arrays import FactArrays
from auditors.analytics.facts import Floats, Integers, Mask, RowFacts
from auditors.analytics.filters import Filters
from auditors.analytics.measures import MEASURES, Measure
from auditors.analytics.statistics import Sums, rate_interval
from auditors.analytics.wording import percent
from auditors.card import ApologyVerdict, ConductVerdict
from auditors.errors import AuditorsError
from auditors.labels import counted
from auditors.store.audits import Judgement, Verdicts

AUDITED = ("bald", "complaint", "unaddressed", "non_apology", "effective", "abusive", "rude")  # of MEASURES
FEWEST_JUDGED = 20
_MOST_NAMED = 3

_ANSWERS = (*get_args(ApologyVerdict), "no_chance_to_reply")
_CONDUCTS = get_args(ConductVerdict)
# Every set of verdicts that a call can have. A call's kind is its place in this list.
_KINDS = {Verdicts(*each): kind for kind, each in enumerate(product((False, True), _ANSWERS, _CONDUCTS))}


class HitRate(NamedTuple):
    """Precision or recall. The value allows for unequal chances of being drawn, so it need not be `hits / of`."""

    hits: int
    of: int
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class TrueRate:
    """One measure on the calls that audits cover."""

    measure: Measure
    graded: float  # by the machine alone, without overrides
    value: float  # NaN if it hangs on drawn calls that nobody has judged
    low: float
    high: float
    precision: HitRate
    recall: HitRate
    false_alarms: list[int]  # this and the next: the keys of judged calls
    missed: list[int]

    @property
    def text(self) -> str:
        """As in 12.3%. Without a value, the interval in whole points."""
        if math.isnan(self.value) and not math.isnan(self.low):
            return f"{math.floor(100 * self.low)} to {math.ceil(100 * self.high)}%"
        return percent(self.value)

    @property
    def interval_text(self) -> str:
        return percent(self.low) if math.isnan(self.low) else f"{percent(self.low)} to {percent(self.high)}"


@dataclass(frozen=True)
class Audit:
    """The random audits that bear on a selection."""

    calls: Selection
    covered: Selection  # those that a draw could have picked: all that the rates speak for
    judged: dict[int, Judgement]  # by key, the earliest drawn first
    machine: dict[int, Verdicts]  # today's, on the judged calls
    waiting: list[int]  # drawn, and not judged
    rates: dict[str, TrueRate]  # empty while too few are judged

    @property
    def total(self) -> int:
        return self.calls.count("graded")

    @property
    def is_partial(self) -> bool:
        return len(self.covered) < self.total

    @property
    def text(self) -> str:
        """What the rates rest on, and what they speak for."""
        if not len(self.covered):
            return "No audit has drawn from these calls yet."
        judged = f"{counted(len(self.judged), 'random call')} judged"
        if not self.is_partial:
            return f"{judged}, out of all {counted(self.total, 'graded call')} here."
        return (
            f"{judged}, out of {len(self.covered):,} of the {counted(self.total, 'graded call')} here{self._reach()}. "
            f"The audit says nothing of the other {self.total - len(self.covered):,}, which no draw could have picked."
        )

    def _reach(self) -> str:
        """Where the covered calls visibly differ from the rest. It holds users' text."""
        parts = []
        for by in self.calls.data.dimensions:
            if len(names := self.covered.names(by)) <= _MOST_NAMED and names != self.calls.names(by):
                parts.append(f"{dimension_text(by)} {', '.join(name_text(by, name) for name in names)}")
                break
        if self.covered.span and self.covered.span != self.calls.span:
            parts.append(span_text(*self.covered.span))
        return f" ({'; '.join(parts)})" if parts else ""

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.calls.mask[self.calls.data.facts.calls :].any():
            notes.append(
                "A call that agents shared is judged whole, so it is left out where the filters pick one of them."
            )
        if not self.rates and len(self.judged) < FEWEST_JUDGED:
            notes.append(f"The rates appear once {FEWEST_JUDGED} are judged. A hundred or more make them useful.")
        elif not self.rates:
            notes.append("Too few were drawn from some of these calls. Judge more, or narrow the filters.")
        if self.waiting:
            notes.append(f"Drawn but not judged: {len(self.waiting):,}. The intervals allow for any verdict on those.")
        if changed := sum(self.machine[key] != each.machine for key, each in self.judged.items()):
            notes.append(
                f"Graded differently since they were judged: {changed:,}. The rules may have been fitted to them, so "
                "the intervals allow for the old errors too, and precision and recall may flatter."
            )
        if revised := sum(each.revised for each in self.judged.values()):
            notes.append(f"Corrected after the machine's verdicts were shown: {revised:,}.")
        return notes


def auditable(calls: Selection) -> Integers:
    """The keys for `Store.draw_for_audit`."""
    _refuse_picked_by_grades(calls.filters)
    return np.asarray(calls.data.facts["key"][_whole_graded_calls(calls)])


def audit(calls: Selection) -> Audit:
    """Only random audits enter it. It starts from the machine's own verdicts, so overrides change nothing."""
    _refuse_picked_by_grades(calls.filters)
    facts, sample = calls.data.facts, calls.data.store.audit_sample()
    if not sample.draws:
        return Audit(calls, calls.where(np.zeros(len(facts), bool)), {}, {}, [], {})
    chances = sample.chances.take(facts["key"], mode="clip")
    covered = calls.where(_whole_graded_calls(calls) & (chances > 0))
    rows = facts.rows_of(np.array([draw.key for draw in sample.draws], np.int64))
    inside = (rows >= 0) & covered.mask[rows] if len(covered) else np.zeros(len(rows), bool)
    draws, rows = [draw for draw, is_in in zip(sample.draws, inside, strict=True) if is_in], rows[inside]
    judged = {key: judgement for key, judgement in draws if judgement}
    waiting = [key for key, judgement in draws if not judgement]
    if not judged:
        return Audit(calls, covered, {}, {}, waiting, {})

    kinds, theirs = covered.take(_machine_kinds(facts)), covered.take(chances).astype(float)
    by_kind = Population(*(_sums(kinds, each, len(_KINDS)) for each in (None, theirs, 1 / theirs)))
    now = _machine_kinds(facts)[rows]
    drawn = _Drawn(
        np.array([key for key, _ in draws]),
        chances[rows].astype(float),
        now,
        np.array([_KINDS[each.machine] if each else kind for (_, each), kind in zip(draws, now, strict=True)]),
        np.array([_KINDS[each.verdicts] if each else UNKNOWN for _, each in draws]),
    )
    worth = len(judged) * correction.evenness(*(sums.sum() for sums in by_kind))
    is_enough = round(worth) >= min(FEWEST_JUDGED, len(covered))
    rates = {name: _true_rate(MEASURES[name], by_kind, drawn) for name in AUDITED if is_enough}
    verdicts = list(_KINDS)
    machine = {key: verdicts[kind] for (key, each), kind in zip(draws, now, strict=True) if each}
    return Audit(calls, covered, judged, machine, waiting, rates)


class _Drawn(NamedTuple):
    keys: Integers
    chances: Floats
    now: Integers  # the kind by today's grades,
    then: Integers  # by those when it was judged,
    person: Integers  # and by the reviewer


def _true_rate(measure: Measure, by_kind: Population, drawn: _Drawn) -> TrueRate:
    answers, is_judged = _answers(measure.name), drawn.person != UNKNOWN
    population = Population(*(_sums(answers, sums, 3) for sums in by_kind))
    audited = Audited(answers[drawn.now], np.where(is_judged, answers[drawn.person], UNKNOWN), drawn.chances)
    conditional = measure.base != "graded"
    value, low, high = correction.corrected_rate(population, audited, conditional=conditional)
    if (audited.machine != (then := answers[drawn.then])).any():
        moved = np.bincount(then, minlength=3) - np.bincount(audited.machine, minlength=3)
        earlier = correction.corrected_rate(
            population._replace(calls=population.calls + moved), audited._replace(machine=then), conditional=conditional
        )
        low, high = float(np.fmin(low, earlier.low)), float(np.fmax(high, earlier.high))
    marked, real = (audited.machine == YES) & is_judged, audited.person == YES
    precision, recall = _precision_and_recall(audited)
    return TrueRate(
        measure,
        float(correction.rate(population.calls)),
        value,
        low,
        high,
        precision,
        recall,
        drawn.keys[marked & ~real].tolist(),
        drawn.keys[real & ~marked].tolist(),
    )


def _sums(groups: Integers, values: Floats | None, size: int) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64)


def _precision_and_recall(audited: Audited) -> list[HitRate]:
    """The low bounds take the machine to be wrong on every unjudged call, and the high ones to be right."""
    marked, real, is_open = audited.machine == YES, audited.person == YES, audited.person == UNKNOWN

    def both(marked: Mask, real: Mask) -> tuple[HitRate, HitRate]:
        return _share(real, marked, audited.chances), _share(marked, real, audited.chances)

    worst, best = (both(marked, np.where(is_open, guess, real)) for guess in (~marked, marked))
    shares = zip(both(marked & ~is_open, real), worst, best, strict=True)
    return [share._replace(low=low.low, high=high.high) for share, low, high in shares]


def _share(hits: Mask, of: Mask, chances: Floats) -> HitRate:
    if not of.any():
        return HitRate(0, 0, math.nan, math.nan, math.nan)
    weights = 1 / chances[of]
    value, size = float(np.average(hits[of], weights=weights)), round(correction.effective_size(weights))
    return HitRate(int(hits[of].sum()), len(weights), value, *rate_interval(Sums(size, value * size, value * size)))


def _refuse_picked_by_grades(filters: Filters) -> None:
    if filters.replace(outcomes=()) != filters.scope():
        raise AuditorsError("An audit takes calls by campaign, agent, date and the like, not by verdicts or words.")


def _whole_graded_calls(calls: Selection) -> Mask:
    """A reviewer judges a whole call, which says nothing of one agent's share in it."""
    mask = calls.mask & holds(calls.data.facts, "graded")
    mask[calls.data.facts.calls :] = False
    return mask


def _machine_kinds(facts: FactArrays) -> Integers:
    def place(column: str, names: tuple[str, ...]) -> Integers:
        places = [names.index(name) if name else 0 for name in facts.names(column)]  # none is as good as clean
        return np.array(places, np.int8).take(facts.codes(column))

    def work() -> Integers:
        no_chance = holds(facts, "machine_GRIEVANCE_UNADDRESSED") & facts["no_chance_to_reply"]
        answer = np.where(no_chance, np.int8(len(_ANSWERS) - 1), place("machine_apology", _ANSWERS))
        bare = holds(facts, "machine_MIXED|machine_BALD_REQUESTS_DETECTED")
        return np.asarray(
            (bare * np.int8(len(_ANSWERS)) + answer) * len(_CONDUCTS) + place("machine_conduct", _CONDUCTS)
        )

    return facts.remember("kinds for audits", work)


@cache
def _answers(name: str) -> Integers:
    """What each kind of call is to a measure, by the measure's own conditions."""
    measure = MEASURES[name]

    def answer(verdicts: Verdicts) -> int:
        no_chance = verdicts.apology == "no_chance_to_reply"
        facts = RowFacts(
            {
                "politeness": "MIXED" if verdicts.bare_order else "COURTEOUS",
                "apology": "GRIEVANCE_UNADDRESSED" if no_chance else verdicts.apology,
                "no_chance_to_reply": no_chance,
                "conduct": verdicts.conduct,
                "not_graded": None,
                "stale": False,
                "took_over": False,
                "handed_on": False,
            }
        )
        return YES if holds(facts, str(measure.condition)) else NO if holds(facts, measure.base) else OUTSIDE

    return np.array(list(map(answer, _KINDS)))
