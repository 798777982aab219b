"""The store's calls as a file, each with its review."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, BinaryIO

import msgspec

from auditors.call import Call
from auditors.card import Card
from auditors.grader import grader_for
from auditors.labels import counted
from auditors.output.exports import JSON_WRITERS, to_csv, write_table
from auditors.output.exports.table import CARD_COLUMNS, Kind, Row, card_row
from auditors.running.batch import Progress, Work
from auditors.settings import Settings
from auditors.store import Review, Store
from auditors.store.database import in_batches

_COLUMNS: dict[str, Kind] = CARD_COLUMNS | {
    "review": "text",
    "reviewer_politeness_verdict": "text",
    "reviewer_apology_verdict": "text",
    "reviewer_conduct_verdict": "text",
    "dismissed_signals": "text",
    "reviewer": "text",
    "reviewed_at": "time",
    "review_note": "text",
    "recording_url": "text",
}

_Render = Callable[[Card, Review | None], Any]


def export_calls(
    store: Store,
    format: str,
    file: BinaryIO,
    keys: Iterable[int] | None = None,
    *,
    recording_links: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> int:
    """Write the calls with these keys, or all, and return how many. The cards are those of today's rules.

    A recording is not masked, so its link is left out unless `recording_links` asks for it.
    """
    keys = None if keys is None else list(keys)
    total = store.count() if keys is None else len(keys)
    reviews = {review.key: review for review in store.reviews()}
    reviewed_calls = (
        (call if recording_links else msgspec.structs.replace(call, recording_url=None), reviews.get(key))
        for key, call in store.calls(keys)
    )
    render: _Render = _json if format in JSON_WRITERS else _csv if format == "csv" else _row
    settings = store.settings()
    grader_for(settings)  # for forked workers to inherit
    job = partial(_render_all, render, settings)
    outcomes = Work(jobs, scheduler, progress).run(job, in_batches(reviewed_calls), total)
    written = 0
    # Before the first byte, so that a download that is cut short is on record too.
    store.record("downloaded", f"{counted(total)} as {format}{', with links to recordings' if recording_links else ''}")

    def rendered() -> Iterator[Any]:
        nonlocal written
        for outcome in outcomes:
            yield from outcome
            written += len(outcome)

    with closing(outcomes):
        if format in JSON_WRITERS:
            JSON_WRITERS[format](map(msgspec.Raw, rendered()), file)
        elif format == "csv":
            file.write(to_csv.csv_header(_COLUMNS))
            file.writelines(rendered())
        else:
            write_table(_COLUMNS, rendered(), format, file)
    return written


def _render_all(render: _Render, settings: Settings, calls: list[tuple[Call, Review | None]]) -> list[Any]:
    cards = grader_for(settings).grade_many(call for call, _ in calls)
    return [render(card, review) for card, (_, review) in zip(cards, calls, strict=True)]


def _json(card: Card, review: Review | None) -> bytes:
    if review is None:
        return msgspec.json.encode(card)
    fields = msgspec.structs.asdict(review)
    del fields["key"]  # it means nothing outside this store
    return msgspec.json.encode(msgspec.structs.asdict(card) | {"review": fields})


def _row(card: Card, review: Review | None) -> Row:
    if review is None:
        return [*card_row(card), *[None] * (len(_COLUMNS) - len(CARD_COLUMNS) - 1), card.recording_url]
    state = "overridden" if review.overridden else "agreed"
    verdicts = review.politeness, review.apology, review.conduct, ", ".join(review.dismissed)
    signed = review.reviewer, review.reviewed_at, review.note
    return [*card_row(card, review), state, *verdicts, *signed, card.recording_url]


def _csv(card: Card, review: Review | None) -> bytes:
    return to_csv.csv_line(_row(card, review))
