"""From files to cards without a store: read, grade and render in the workers, and count each call once."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from auditors.card import Card
from auditors.grader import grader_for
from auditors.readers import (
    ChunkBatch,
    Identity,
    Input,
    ReadOptions,
    Skipped,
    awaits_analysis,
    batches,
    identify,
    read_batch,
    settle,
    total_size,
    with_analyses,
)
from auditors.readers.inputs import flattened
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

    def identified() -> Iterator[tuple[Identity | None, bool, Rendered | Skipped]]:
        done, total = 0, total_size(sources) if progress else 0
        for size, results in outcomes:
            yield from results
            done += size
            if progress:
                progress(done, total)

    with closing(outcomes):
        yield from settle(with_analyses(identified()))


def _grade_batch(
    render: Callable[[Card], Rendered], options: ReadOptions, settings: Settings, chunks: ChunkBatch
) -> tuple[int, list[tuple[Identity | None, bool, Rendered | Skipped]]]:
    items = read_batch(chunks, options)
    cards = grader_for(settings).grade_many(item for item in items if not isinstance(item, Skipped))
    return chunks.size, [
        (None, False, item)
        if isinstance(item, Skipped)
        else (identify(item), awaits_analysis(item), render(next(cards)))
        for item in items
    ]
