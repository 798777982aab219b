"""The release gate: do these test calls keep within limits on the measures that count faults?"""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct, field

from auditors.analytics.conditions import holds
from auditors.analytics.facts import CardRow, RowFacts
from auditors.analytics.measures import MEASURES
from auditors.card import Card
from auditors.errors import AuditorsError
from auditors.readers import Input, ReadOptions, Skipped
from auditors.running.pipeline import grade_inputs
from auditors.settings import Settings

# The measures that take a limit, by the name of that limit.
LIMITS = {f"max_{name}_rate": measure for name, measure in MEASURES.items() if measure.offences}


class Offence(Struct, frozen=True, gc=False):
    """A sentence that counts against a limit."""

    call_id: str
    source: str
    turn_index: int | None  # None for what was never said
    sentence: str


class Rate(Struct):
    """`count` of `total` calls offend. It is the dashboard's figure of the same name."""

    name: str
    limit: float
    count: int = 0
    total: int = 0
    offences: list[Offence] = field(default_factory=list)

    @property
    def value(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def exceeded(self) -> bool:
        return self.value > self.limit


class CheckResult(Struct):
    rates: list[Rate]
    skipped: list[Skipped]
    graded: int = 0
    not_graded: int = 0

    @property
    def conclusive(self) -> bool:
        """Whether some call was graded, and none was lost in reading."""
        return self.graded > 0 and all(skipped.call_kept for skipped in self.skipped)

    @property
    def passed(self) -> bool:
        return self.conclusive and not any(rate.exceeded for rate in self.rates)

    def __bool__(self) -> bool:
        """So that `assert check_calls(...)` can fail."""
        return self.passed


def check_calls(
    *inputs: Input | Iterable[Input],
    options: ReadOptions | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    **limits: float | None,
) -> CheckResult:
    """Grade the calls and set their rates against some of LIMITS, each a share from 0 to 1: `max_bald_rate=0.05`.

    No call may be abusive or fail a check, unless `max_abusive_rate` or `max_failed_check_rate` allows it.
    """
    if unknown := limits.keys() - LIMITS:
        raise TypeError(f"There is no limit {min(unknown)}. Choose from {', '.join(LIMITS)}.")
    given = {name: limit for name, limit in limits.items() if limit is not None}
    usual = {name: measure.usual_limit for name, measure in LIMITS.items()}
    if not (settings and settings.checks):
        del usual["max_failed_check_rate"]
    chosen = usual | given
    rates = [Rate(measure.name, limit) for name, measure in LIMITS.items() if (limit := chosen.get(name)) is not None]
    if not all(0 <= rate.limit <= 1 for rate in rates):
        raise AuditorsError("A limit is a share from 0 to 1, such as 0.05 for 5%.")

    result, judge = CheckResult(rates, []), partial(_judge, [rate.name for rate in rates])
    for call in grade_inputs(
        inputs, judge, options=options, settings=settings, jobs=jobs, scheduler=scheduler, progress=progress
    ):
        if isinstance(call, Skipped):
            result.skipped.append(call)
        elif call is None:
            result.not_graded += 1
        else:
            result.graded += 1
            for rate, (enters, counts, offences) in zip(rates, call, strict=True):
                rate.total += enters
                rate.count += counts
                rate.offences += offences
    return result


def _judge(names: list[str], card: Card) -> list[tuple[bool, bool, list[Offence]]] | None:
    """For each measure, whether the call enters it, whether it counts against it, and why. None if it is not graded."""
    facts = RowFacts(CardRow(card))
    if not holds(facts, "graded"):
        return None
    judged = []
    for measure in map(MEASURES.__getitem__, names):
        counts = all(holds(facts, name) for name in measure.counted)
        quotes = measure.offences(card) if counts and measure.offences else []
        offences = [Offence(card.call_id, card.source, *quote) for quote in quotes]
        judged.append((bool(holds(facts, measure.base)), counts, offences))
    return judged
