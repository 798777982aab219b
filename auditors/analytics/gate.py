"""The release gate: do these test calls keep within limits on bare orders and unanswered complaints?"""

from collections.abc import Callable, Iterable

from msgspec import Struct, field

from auditors.card import Card
from auditors.errors import AuditorsError
from auditors.labels import apology_name
from auditors.readers import Input, ReadOptions, Skipped
from auditors.running.pipeline import grade_inputs
from auditors.settings import Settings


class Offence(Struct, frozen=True, gc=False):
    """A sentence that counts against a limit."""

    call_id: str
    source: str
    turn_index: int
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
    max_bald_rate: float | None = None,
    max_unaddressed_rate: float | None = None,
    max_non_apology_rate: float | None = None,
    options: ReadOptions | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> CheckResult:
    """Grade the calls and set their rates against the limits given, each a share from 0 to 1.

    The bald rate is of graded calls. The other two are of the calls with a complaint that the agent could answer.
    """
    limits = {"bald": max_bald_rate, "unaddressed": max_unaddressed_rate, "non_apology": max_non_apology_rate}
    result = CheckResult([Rate(name, limit) for name, limit in limits.items() if limit is not None], [])
    if not result.rates:
        raise AuditorsError("Give at least one limit: on the bald, the unaddressed or the non-apology rate.")
    if not all(0 <= rate.limit <= 1 for rate in result.rates):
        raise AuditorsError("A limit is a share from 0 to 1, such as 0.05 for 5%.")

    for call in grade_inputs(
        inputs, _judge, options=options, settings=settings, jobs=jobs, scheduler=scheduler, progress=progress
    ):
        if isinstance(call, Skipped):
            result.skipped.append(call)
        elif not call:
            result.not_graded += 1
        else:
            result.graded += 1
            for rate in result.rates:
                if (offences := call.get(rate.name)) is not None:
                    rate.total += 1
                    rate.count += bool(offences)
                    rate.offences += offences
    return result


def _judge(card: Card) -> dict[str, list[Offence]]:
    """The call's offences against each rate that it enters."""

    def offences(sentences: Iterable[tuple[int | None, str | None]]) -> list[Offence]:
        return [Offence(card.call_id, card.source, index or 0, sentence or "") for index, sentence in sentences]

    if card.not_graded:
        return {}
    bald = [(request.turn_index, request.sentence) for request in card.politeness.requests if request.grade == "BALD"]
    found = {"bald": offences(bald)}
    if card.apology.episodes:
        first = card.apology.episodes[0]
        unaddressed, deflected = first.verdict == "GRIEVANCE_UNADDRESSED", first.verdict == "NON_APOLOGY"
        if apology_name(first.verdict, first.no_chance_to_reply) != "no_chance_to_reply":
            complaint = card.apology.grievance_turn_index, card.apology.grievance_evidence
            found["unaddressed"] = offences([complaint] if unaddressed else [])
            found["non_apology"] = offences([(first.apology_turn_index, first.apology_evidence)] if deflected else [])
    return found
