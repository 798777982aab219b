"""From files to stored calls, with a receipt."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from time import monotonic

from msgspec import Struct

from auditors.call import Call
from auditors.grader import grader_for
from auditors.readers import Input, ReadOptions, Skipped
from auditors.running.batch import Progress, Work
from auditors.running.pipeline import over_inputs
from auditors.store.database import State
from auditors.store.intake import Intake
from auditors.store.records import Record, new_records
from auditors.store.store import Store

# A commit is made at whichever of these comes first. Larger ones index faster; smaller ones keep others waiting less.
CALLS_IN_A_COMMIT = 2000
_INPUT_BYTES_IN_A_COMMIT = 16 * 2**20
_SECONDS_BETWEEN_COMMITS = 2

_MOST_SKIPPED_LISTED = 1000


class Receipt(Struct, frozen=True):
    """What an import did. Every call read is one of added, already there and replaced."""

    added: int
    already_there: int
    replaced: int  # a stub that gave way, or a call that gained details
    not_gradable: int  # this and the next two count among the calls that the import brought
    guessed_sides: int
    doubted_sides: int
    skipped: list[Skipped]  # the first thousand
    skipped_count: int
    import_id: int | None  # None when the store was left as it was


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
) -> Receipt:
    """Read, grade and store the calls. If it is stopped, running it again finishes the job.

    `progress` gets the bytes done and the bytes in all. `on_skipped` sees every piece of input that could not be read.
    Where the store's key is not at hand this raises OtherKey, unless `new_key` says to go on with a new one.
    """
    store.database.check()
    if new_key:
        store.use_new_key()
    store.check_key()
    intake = Intake(store.database)
    grader_for(intake.state.read_settings())  # unusable settings fail here; forked workers inherit the rules
    skipped: list[Skipped] = []
    waiting: list[Record] = []
    skipped_count = held = 0
    due = monotonic() + _SECONDS_BETWEEN_COMMITS

    job = partial(_record_batch, intake.state)
    with closing(over_inputs(job, inputs, options, Work(jobs, scheduler, progress))) as results:
        for size, (records, problems) in results:
            waiting += records
            held += size
            if waiting and (len(waiting) >= CALLS_IN_A_COMMIT or held >= _INPUT_BYTES_IN_A_COMMIT or monotonic() > due):
                intake.admit(waiting)
                waiting, held, due = [], 0, monotonic() + _SECONDS_BETWEEN_COMMITS
            skipped += problems[: _MOST_SKIPPED_LISTED - len(skipped)]
            skipped_count += len(problems)
            if on_skipped:
                for problem in problems:
                    on_skipped(problem)
    if waiting:
        intake.admit(waiting)

    tally = intake.tally
    return Receipt(
        added=tally["added"],
        already_there=tally["already_there"],
        replaced=tally["replaced"],
        not_gradable=tally["not_gradable"],
        guessed_sides=tally["guessed"],
        doubted_sides=tally["doubted"],
        skipped=skipped,
        skipped_count=skipped_count,
        import_id=intake.import_id,
    )


def _record_batch(state: State, items: list[Call | Skipped]) -> tuple[list[Record], list[Skipped]]:
    records = new_records(state, [item for item in items if isinstance(item, Call)])
    return records, [item for item in items if isinstance(item, Skipped)]
