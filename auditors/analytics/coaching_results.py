"""Whether a rate moved after a coaching note, by more than it would have by itself."""

import math
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np
from msgspec import structs

from auditors.analytics.dataset import Dataset
from auditors.analytics.days import Days, day_text
from auditors.analytics.dimensions import dimension_text
from auditors.analytics.estimation import FEWEST_CALLS, Estimate, can_test, tail
from auditors.analytics.filters import Filters
from auditors.analytics.groups import count_by, period_codes, split
from auditors.analytics.measures import MEASURES, Measure
from auditors.analytics.note_subjects import calls_of, is_known, name_in
from auditors.analytics.statistics import ALPHA, Sums
from auditors.analytics.wording import POPULATIONS, percent
from auditors.analytics.yardsticks import SPELL, WEEKS_BEFORE, Counts, Yardstick, yardsticks
from auditors.errors import AuditorsError
from auditors.store import Store
from auditors.store.coaching_notes import CoachingNote

Verdict = Literal["worked", "worse", "normal", "shared", "no_effect", "waiting", "too_few", "no_history"]

# The rates that say something of an agent, and so can be coached.
COACHED = {name: measure for name, measure in MEASURES.items() if measure.is_rate and measure.judges_agent}

# A manager looks every week, so the chance of crediting luck is shared out between the looks: 3.4% in all.
_EARLY_CHANCE, _FINAL_CHANCE = 0.003, 0.025
_FIRST_YEAR = 1990

_VERDICT_TEXTS: dict[Verdict, str] = {
    "worked": "It worked",
    "worse": "Got worse",
    "normal": "Back to normal",
    "shared": "Others improved too",
    "no_effect": "No clear effect",
    "waiting": "Too early to tell",
    "too_few": "Too few calls",
    "no_history": "No usual rate",
}


@dataclass(frozen=True)
class CoachingResult:
    note: CoachingNote
    verdict: Verdict
    before: Estimate  # the four weeks before the note's day
    after: Estimate  # the whole weeks since, up to four; in the first week, the days so far
    weeks: int
    expected: float | None = None  # without the coaching, by the yardstick that matters for the verdict
    needed: float | None = None  # the least good rate that counts as a success; None if these calls could show none

    @property
    def measure(self) -> Measure:
        return self.after.measure

    @property
    def verdict_text(self) -> str:
        text = _VERDICT_TEXTS[self.verdict]
        return f"{text} so far" if self.verdict in ("worked", "worse") and self.weeks < SPELL else text

    @property
    def sentence(self) -> str:
        """Why the verdict is what it is. It holds no users' text."""
        population, due = POPULATIONS[self.measure.base], day_text(self.note.day + timedelta(weeks=SPELL))
        expected = "" if self.expected is None else f"With no change, about {percent(self.expected)} was to be expected"
        better = "more" if self.measure.higher_is_better else "less"
        needed = (
            "The calls are too few, or rates swing too much, to show any success."
            if self.needed is None
            else f"A success takes {percent(self.needed)} or {better}."
        )
        final = f"The final result needs the calls up to {due}." if self.weeks < SPELL else ""
        beyond_chance = f"{expected}, and chance is unlikely to explain the rest. {final}"
        return {
            "worked": beyond_chance,
            "worse": beyond_chance,
            "normal": f"It is better than before, but bad spells end by themselves. {expected}. {needed}",
            "shared": f"It is better than before, but so are those who have no such note. {expected}. {needed}",
            "no_effect": f"{expected}. {needed}",
            "waiting": f"{expected}. {final}" if expected else final,
            "too_few": f"A result takes {FEWEST_CALLS} {population} before the day, and as many after it.",
            "no_history": f"There are too few {population} from more than {SPELL} weeks before the day, so a lasting "
            "change cannot be told from the end of a bad spell.",
        }[self.verdict].strip()


def note_coaching(store: Store, note: CoachingNote) -> CoachingNote:
    """Check a note against the stored calls, and keep it."""
    return store.add_coaching_note(checked_note(Dataset(store), note))


def checked_note(data: Dataset, note: CoachingNote) -> CoachingNote:
    """The note as it should be stored. Raises AuditorsError if it names what the calls do not have."""
    if note.measure not in COACHED:
        raise AuditorsError(f"A note's measure is one of: {', '.join(COACHED)}.")
    Filters(start=note.day, timezone=note.timezone)  # refuses what is no day or no zone
    if not _FIRST_YEAR <= note.day.year <= _today(note).year + 1:
        raise AuditorsError(f"A note's day must lie between {_FIRST_YEAR} and the end of next year.")
    if note.dimension == "all":
        return structs.replace(note, name="")
    note = structs.replace(note, dimension=data.dimension(note.dimension))
    if not note.name or not len(data.select(calls_of(data, note))):
        raise AuditorsError(f"No stored call has that {dimension_text(note.dimension)}.")
    return note


def coaching_result(data: Dataset, note: CoachingNote) -> CoachingResult:
    """It rests on all the stored calls and no filter, so a note has one result wherever it is shown."""
    measure, scope = MEASURES[note.measure], calls_of(data, note)
    names, days, by_day = _daily_counts(data, note)
    latest = min(days[-1].item(), _today(note)) if len(days) else note.day
    weeks = min(max((latest - note.day).days // 7, 0), SPELL)
    # The day itself holds calls of both kinds, and is left out.
    before = _weekly(days, by_day, note.day - timedelta(weeks=WEEKS_BEFORE), WEEKS_BEFORE)
    after = _weekly(days, by_day, note.day + timedelta(1), max(weeks, 1))
    row = names.index(name) if (name := name_in(data, note)) in names else None

    def estimate(counts: Counts, first: date) -> Estimate:
        last = first + timedelta(7 * counts.calls.shape[1] - 1)
        return Estimate(measure, _sums(counts, [] if row is None else [row]), scope.replace(start=first, end=last))

    last_spell = before.within(slice(-SPELL, None))
    spell = estimate(last_spell, note.day - timedelta(weeks=SPELL))
    since = estimate(after, note.day + timedelta(1))
    if row is None or spell.too_few:
        return CoachingResult(note, "too_few", spell, since, weeks)
    if before.calls[row, :-SPELL].sum() < FEWEST_CALLS:
        return CoachingResult(note, "no_history", spell, since, weeks)
    if not weeks or since.too_few:
        return CoachingResult(note, "waiting" if weeks < SPELL else "too_few", spell, since, weeks)
    coached = {name_in(data, other) for other in data.notes if _is_near(other, note)} | {name}
    others = [place for place, other in enumerate(names) if other not in coached]
    result = _judged(note, spell, since, weeks, yardsticks(before, after, row, others))
    was, now = (_sums(counts, others) for counts in (last_spell, after))
    if result.verdict == "no_effect" and _improved(measure, spell.sums, since.sums) and _improved(measure, was, now):
        return replace(result, verdict="shared")
    return result


def _sums(counts: Counts, rows: list[int]) -> Sums:
    hits, calls = (int(part[rows].sum()) for part in counts)
    return Sums(calls, hits, hits)


def _improved(measure: Measure, was: Sums, now: Sums) -> bool:
    """Whether the rate is better beyond chance by a plain test of the two, with no yardstick."""
    is_clear = can_test(measure, was, now) and 2 * tail(measure, was, now) < ALPHA
    return is_clear and measure.direction(now.mean - was.mean) == "better"


def _judged(note: CoachingNote, before: Estimate, after: Estimate, weeks: int, fair: list[Yardstick]) -> CoachingResult:
    measure, calls = after.measure, after.total
    chance = _FINAL_CHANCE if weeks == SPELL else _EARLY_CHANCE

    def turned(share: float) -> float:
        """A share of good calls as one of bad calls, and back."""
        return 1 - share if measure.higher_is_better else share

    fair = [each.mirrored() if measure.higher_is_better else each for each in fair]
    was, now, bad = turned(before.value), turned(after.value), round(turned(after.value) * calls)
    # No success may stand beside a figure that is no better than before.
    fewest = min(*(each.fewest(calls, chance) for each in fair), math.ceil(was * calls - 1e-9))
    expected, usual = min(each.rate for each in fair), min(each.rate for each in fair if not each.follows_others)
    slipped = _improved(measure, after.sums, before.sums)
    verdict: Verdict = "no_effect"
    if bad < fewest:
        verdict = "worked"
    elif slipped and calls - bad < min(each.mirrored().fewest(calls, chance) for each in fair):
        verdict, expected = "worse", max(each.rate for each in fair)
    elif weeks < SPELL:
        verdict = "waiting"
    elif _improved(measure, before.sums, after.sums) and usual < (was + now) / 2:
        verdict = "normal"
    needed = turned((fewest - 1) / calls) if fewest else None
    return CoachingResult(note, verdict, before, after, weeks, turned(expected), needed)


def _is_near(other: CoachingNote, note: CoachingNote) -> bool:
    """Whether another note may move the same rate in the same weeks."""
    same = (other.dimension, other.measure) == (note.dimension, note.measure)
    return same and abs((other.day - note.day).days) <= 7 * SPELL


def _daily_counts(data: Dataset, note: CoachingNote) -> tuple[list[str], Days, Counts]:
    """The names of a note's dimension, the days that have calls, and its measure for each name on each day."""

    def work() -> tuple[list[str], Days, Counts]:
        calls, measure = data.select(Filters(timezone=note.timezone)), MEASURES[note.measure]
        by = note.dimension if is_known(data, note.dimension) else "all"
        names = [""] if by == "all" else data.facts.names(by)
        named = split(calls, by, limit=0)
        columns, width = period_codes(named.calls, calls.days), len(calls.days) + 1  # column 0 holds the undated
        groups = named._replace(codes=named.codes.astype(np.intp) * width + columns, size=named.size * width)
        counts = (count_by(groups, *conditions) for conditions in (measure.counted, [measure.base]))
        return names, calls.days, Counts(*(np.reshape(part, (len(names), -1))[:, 1:] for part in counts))

    return data.facts.remember(("daily", note.dimension, note.measure, note.timezone), work)


def _weekly(days: Days, by_day: Counts, first: date, weeks: int) -> Counts:
    edges = np.searchsorted(days, np.datetime64(first) + 7 * np.arange(weeks + 1))
    sums = ([week.sum(axis=1) for week in np.split(part, edges, axis=1)[1:-1]] for part in by_day)
    return Counts(*(np.stack(part, axis=1).astype(np.float64) for part in sums))


def _today(note: CoachingNote) -> date:
    return datetime.now(ZoneInfo(note.timezone)).date()
