"""From files to cards without a store: read, grade and render in the workers, and count each call once."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from auditors.card import Card
from auditors.grader import grader_for
from auditors.readers import ChunkBatch, Input, ReadOptions, Skipped, batches, read_batch, total_size
from auditors.readers.inputs import flattened
from auditors.readers.repeats import Entry, entry_for, without_repeats
from auditors.running import batch
from auditors.settings import Settings

Rendered = TypeVar("Rendered")


def grade_inputs(
    inputs: Iterable[Input | Iterable[Input]],
    render: Callable[[Card], Rendered],
    *,
    options: ReadOptions | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Generator[Rendered | Skipped, None, None]:
    """Yield `render(card)` for every call, in input order. `render` runs in the workers, so it must pickle."""
    sources = flattened(inputs)
    options, settings = options or ReadOptions(), settings or Settings()
    grader_for(settings)  # unusable settings fail here, once, and forked workers inherit the compiled rules
    job = partial(_grade_batch, render, options, settings)
    outcomes = batch.run(job, batches(sources, options), jobs=jobs, scheduler=scheduler)

    def entries() -> Iterator[Entry[Rendered | Skipped]]:
        done, total = 0, total_size(sources) if progress else 0
        for size, results in outcomes:
            yield from results
            done += size
            if progress:
                progress(done, total)

    with closing(outcomes):
        yield from without_repeats(entries())


def _grade_batch(
    render: Callable[[Card], Rendered], options: ReadOptions, settings: Settings, chunks: ChunkBatch
) -> tuple[int, list[Entry[Rendered | Skipped]]]:
    items = read_batch(chunks, options)
    cards = grader_for(settings).grade_many(item for item in items if not isinstance(item, Skipped))
    return chunks.size, [entry_for(item, item if isinstance(item, Skipped) else render(next(cards))) for item in items]
