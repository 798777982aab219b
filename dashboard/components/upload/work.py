"""What an upload does to the store. It may run in another process, so it knows nothing of Streamlit."""

from collections.abc import Sequence
from typing import NamedTuple

from auditors.readers import ReadOptions, Upload, total_size
from auditors.running.batch import Progress
from auditors.store import Receipt, Store, import_calls


class Lot(NamedTuple):
    """Files that are read in the same way."""

    uploads: list[Upload]
    options: ReadOptions


def import_lots(
    store: Store,
    lots: Sequence[Lot],
    by: str,
    bring_back_erased: bool = False,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Receipt:
    """Import one lot after another, as one import with one stretch of progress."""
    sizes = [total_size(lot.uploads) for lot in lots]
    receipts: list[Receipt] = []

    def advance(done: int, _: int) -> None:
        if progress:
            progress(sum(sizes[: len(receipts)]) + done, sum(sizes))

    for lot in lots:
        receipt = import_calls(
            store,
            lot.uploads,
            lot.options,
            jobs=jobs,
            progress=advance,
            by=by,
            bring_back_erased=bring_back_erased,
            continuing=receipts[0].import_id if receipts else None,
        )
        receipts.append(receipt)
    return receipts[-1]
