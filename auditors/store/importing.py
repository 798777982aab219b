"""From files to stored calls, with a receipt."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from time import monotonic

from msgspec import structs

from auditors.call import Call
from auditors.grader import grader_for
from auditors.readers import Input, ReadOptions, Skipped
from auditors.readers.identity.register import in_runs
from auditors.running.batch import Progress, Work
from auditors.running.pipeline import over_inputs
from auditors.store.activity import acting_person
from auditors.store.database import State
from auditors.store.history import Maker
from auditors.store.intake import Intake
from auditors.store.receipts import Receipt, receipt_for
from auditors.store.records import Record, new_records
from auditors.store.store import Store

# A commit is made at whichever of these comes first. Larger ones index faster; smaller ones keep others waiting less.
CALLS_IN_A_COMMIT = 2000
_INPUT_BYTES_IN_A_COMMIT = 16 * 2**20
_SECONDS_BETWEEN_COMMITS = 2


def import_calls(
    store: Store,
    inputs: Input | Iterable[Input],
    options: ReadOptions | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    on_skipped: Callable[[Skipped], None] | None = None,
    new_key: bool = False,
    bring_back_erased: bool = False,
    by: str | None = None,
    automatic: bool = False,
    continuing: int | None = None,
) -> Receipt:
    """Read, grade and store the calls. If it is stopped, running it again finishes the job.

    `progress` gets the bytes done and the bytes in all. `on_skipped` sees every piece of input that could not be read.
    Where the store's key is not at hand this raises OtherKey, unless `new_key` says to go on with a new one.
    `by` is the person, or the source of an `automatic` import, which cannot be undone. `continuing` is the id of a
    person's import that these inputs belong to, with its receipt and its undo.
    """
    store.database.check()
    if new_key:
        store.use_new_key()
    store.check_key()
    options, maker = options or ReadOptions(), Maker(by or acting_person(), automatic)
    so_far = (store.receipt(continuing) or Receipt(import_id=continuing)) if continuing else Receipt()
    intake = Intake(store.database, options, maker, bring_back_erased=bring_back_erased, so_far=so_far)
    grader_for(intake.state.read_settings())  # unusable settings fail here; forked workers inherit the rules
    waiting: list[Record] = []
    news, held, due = Receipt(), 0, monotonic() + _SECONDS_BETWEEN_COMMITS

    def arriving(results: Iterable[tuple[int, tuple[list[Record], list[Skipped]]]]) -> Iterator[Record | None]:
        """The records, with None after each batch."""
        nonlocal news, held
        for size, (records, problems) in results:
            held += size
            if problems:
                news += receipt_for(problems)
            if on_skipped:
                for problem in problems:
                    on_skipped(problem)
            yield from records
            yield None

    job = partial(_record_batch, intake.state)
    work = Work(jobs, scheduler, progress)
    with closing(over_inputs(job, inputs, options, work, merged=False)) as results:
        for run in in_runs(arriving(results), lambda record: record.identity if record else None):
            waiting += filter(None, run)
            is_due = len(waiting) >= CALLS_IN_A_COMMIT or held >= _INPUT_BYTES_IN_A_COMMIT or monotonic() > due
            if waiting and is_due and None in run:
                intake.admit(waiting, news)
                waiting, news, held, due = [], Receipt(), 0, monotonic() + _SECONDS_BETWEEN_COMMITS
    intake.admit(waiting, structs.replace(news, finished=True))
    return intake.receipt


def _record_batch(state: State, items: list[Call | Skipped]) -> tuple[list[Record], list[Skipped]]:
    records = new_records(state, [item for item in items if isinstance(item, Call)])
    return records, [item for item in items if isinstance(item, Skipped)]
