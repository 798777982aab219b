"""One sync of any source: it stores what the source brings, and keeps the source's status true."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from msgspec import Struct

from auditors.errors import AuditorsError, StoreError
from auditors.labels import counted
from auditors.readers import Input, ReadOptions, Skipped
from auditors.running.workers import safe_to_show
from auditors.store import Receipt, Store, import_calls
from auditors.store.receipts import masked, receipt_for
from auditors.store.sources import Kind, SourceLedger, SourceStatus


class Synced(Struct):
    """What one sync did. Whatever stopped it, the calls in its receipt are stored and the next sync goes on."""

    source: str
    receipt: Receipt = Receipt()
    problem: str = ""  # what stopped it
    is_whole: bool = True  # false if it has to be done again for calls that it may have missed
    waiting: int = 0  # calls that have not ended or could not be fetched, or files that are being written
    notes: list[str] = []
    retry_after: float = 0  # the seconds of rest that the platform asked for
    notices: list[str] = []  # those that were sent, or failed

    def lines(self) -> list[str]:
        """The result in sentences, without the problem."""
        first, *others = self.receipt.lines()
        waiting = [f"{self.waiting:,} not ready, and left for the next sync."] if self.waiting else []
        return [f"{self.source}: {first}", *others, *waiting, *self.notes]


class Manner(Struct, frozen=True):
    """How the caller wants any source synced."""

    options: ReadOptions | None = None
    jobs: int | None = None
    on_skipped: Callable[[Skipped], None] | None = None
    on_stored: Callable[[Synced], None] | None = None
    every: float | None = None


def now() -> datetime:
    return datetime.now(UTC)


class Run:
    def __init__(self, store: Store, name: str, kind: Kind, account: str, manner: Manner) -> None:
        store.apply_retention()  # a sync that keeps running outlasts the day on which it opened the store
        self.store, self.result, self.manner = store, Synced(name), manner
        self.ledger = SourceLedger(store.database, SourceStatus(name, kind, now(), now()), account)

    def perform(self, work: Callable[["Run"], None]) -> Synced:
        """Whatever goes wrong in the work becomes the result's problem, and the source's."""
        try:
            self.store.check_key()
            work(self)
            self.result.receipt += Receipt(finished=True)
            self.ledger.update(self._end)
        except Exception as error:
            self.fail(safe_to_show(error))
        return self.result

    def fail(self, error: AuditorsError) -> None:
        self.result.problem, self.result.retry_after = str(error), getattr(error, "retry_after", None) or 0
        with suppress(StoreError):  # which may be the very problem
            self.ledger.update(self._end)

    def begin(self) -> SourceStatus:
        """Say that work is under way that may take long."""
        return self.ledger.update(self._alive)

    def keep(self, inputs: Sequence[Input], marks: Collection[bytes] = ()) -> None:
        """Import, and only then mark: a kill in between costs a second reading and no call."""
        how, receipt = self.manner, Receipt()
        if inputs:
            receipt = import_calls(
                self.store, inputs, how.options, jobs=how.jobs, on_skipped=how.on_skipped,
                by=self.result.source, automatic=True,
            )  # fmt: skip
        self.result.receipt += receipt

        def count(status: SourceStatus) -> None:
            self._alive(status)
            status.added += receipt.added
            status.import_id = receipt.import_id or status.import_id
            status.last_call_at = now() if receipt.added else status.last_call_at

        self.ledger.update(count, add=marks)
        if inputs and how.on_stored:
            how.on_stored(self.result)

    def skip(self, skipped: Skipped) -> None:
        self.result.receipt += receipt_for([skipped])
        if self.manner.on_skipped:
            self.manner.on_skipped(skipped)

    def _alive(self, status: SourceStatus) -> None:
        status.active_at, status.under_way, status.every = now(), True, self.manner.every
        status.added_last = self.result.receipt.added

    def _end(self, status: SourceStatus) -> None:
        result = self.result
        self._alive(status)
        status.under_way, status.failing = False, bool(result.problem)
        status.waiting, status.notes = result.waiting, result.notes
        if result.problem:
            status.problem, status.problem_at = result.problem, now()
        else:
            status.succeeded_at = now()
        if not result.problem and result.receipt.unread:
            cause = next(iter(masked(result.receipt).unread_causes))
            status.problem = f"{counted(result.receipt.unread, 'record')} could not be read. The first: {cause}."
            status.problem_at = now()
