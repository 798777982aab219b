"""From files to cards without a store: read, grade and render in the workers, and count each call once."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from operator import itemgetter
from typing import TypeVar

from auditors.call import Call
from auditors.card import Card
from auditors.grader import grader_for
from auditors.readers import ChunkBatch, ReadOptions, Skipped, batches, read_batch, total_size
from auditors.readers.options import Inputs, flattened
from auditors.readers.repeats import Entry, entry_for, without_repeats
from auditors.running.batch import Progress, Work
from auditors.settings import Settings

Made = TypeVar("Made")
Items = list[Call | Skipped]


def grade_inputs(
    inputs: Inputs,
    render: Callable[[Card], Made],
    *,
    options: ReadOptions | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Generator[Made | Skipped, None, None]:
    """Yield `render(card)` for every call, in input order. `render` runs in the workers, so it must pickle."""
    grader_for(settings)  # unusable settings fail here, once, and forked workers inherit the compiled rules
    job = partial(_grade, render, settings)
    with closing(over_inputs(job, inputs, options, Work(jobs, scheduler, progress))) as outcomes:
        yield from without_repeats(entry for _, entries in outcomes for entry in entries)


def over_inputs(
    job: Callable[[Items], Made], inputs: Inputs, options: ReadOptions | None, work: Work, *, merged: bool = True
) -> Generator[tuple[int, Made], None, None]:
    """Each batch's bytes, and what `job` makes of it in the worker that read it."""
    sources, options = flattened(inputs), options or ReadOptions()
    total = total_size(sources) if work.progress else 0
    return work.run(partial(_read_for, job, options, merged), batches(sources, options), total, itemgetter(0))


def _read_for(job: Callable[[Items], Made], options: ReadOptions, merged: bool, chunks: ChunkBatch) -> tuple[int, Made]:
    return chunks.size, job(read_batch(chunks, options, merged=merged))


def _grade(render: Callable[[Card], Made], settings: Settings | None, items: Items) -> list[Entry[Made | Skipped]]:
    cards = grader_for(settings).grade_many(item for item in items if isinstance(item, Call))
    return [entry_for(item, item if isinstance(item, Skipped) else render(next(cards))) for item in items]
