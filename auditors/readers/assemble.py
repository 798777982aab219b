"""From drafts to calls: the one place where sides, times, names and limits are settled."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import pairwise

from auditors.call import Call, Sides, Turn
from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.draft import Draft, Found, Line, Problem
from auditors.readers.fields.extras import as_link, short_details
from auditors.readers.fields.stamps import in_time_order
from auditors.readers.fields.times import instant, is_dated, when
from auditors.readers.fields.values import as_name
from auditors.readers.files.decoding import repair
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.origin import Origin
from auditors.readers.speakers.roles import one_label_each, role_of
from auditors.readers.speakers.sides import cast, names_of
from auditors.readers.speech import latest_readings, spoken, without_doubled_channel, without_notes, without_restarts


def assemble(
    found: Iterable[Found], origin: Origin, options: ReadOptions, position: int = 1
) -> Iterator[Call | Skipped]:
    """The calls of some drafts, the first of which stands at `position` in its file."""
    for number, draft in enumerate(found, position):
        yield from assemble_one(draft, origin, options, number)


def assemble_one(draft: Found, origin: Origin, options: ReadOptions, position: int | str) -> Iterator[Call | Skipped]:
    """A draft's call, and what went wrong with it."""
    if isinstance(draft, Problem):
        yield origin.skipped(draft.cause, draft.place)
        return
    started_at, stamps, problem = when(draft.started_at, draft.created_at, options)
    try:
        lines = latest_readings(draft.lines)
        limits.check_speech([len(line.text) for line in lines])
        if draft.source is None:  # a card's turns are where its masks point
            lines = in_time_order(lines, started_at, options)
        turns, sides = _turns(lines, draft, options)
    except InputError as error:
        yield origin.skipped(error, draft.place)
        return
    if not stamps and is_dated(opening := next((line.stamp for line in lines if line.stamp is not None), None)):
        started_at, stamps, problem = when(opening, None, options)
    if problem:
        yield origin.skipped(f"read without a date, because {problem}", draft.place, call_kept=True)
    if draft.note:
        yield origin.skipped(draft.note, draft.place, call_kept=True)
    call = Call(
        turns,
        call_id=_call_id(draft, origin, position),
        source=as_name(draft.source) or origin.name,
        campaign=options.campaign or as_name(draft.campaign) or origin.folder,
        started_at=started_at,
        agent=as_name(draft.agent),
        version=as_name(draft.version),
        duration_seconds=_duration(draft, started_at if draft.started_at or not draft.created_at else None, options),
        outcome=as_name(draft.outcome),
        post_summary=as_name(draft.summary),
        fields=short_details(draft.fields),
        recording_url=as_link(draft.recording_url),
        sides=sides,
        finished=draft.finished and (bool(turns) or draft.verbatim),
        stub_id=as_name(draft.stub_id),
        from_card=draft.source is not None,
        masked=draft.masked,
        stamps=stamps if draft.source is None else (),  # a card does not tell what its time was read from
        split_off=draft.split_off,
    )
    yield call.swapped() if options.swap_sides else call


def _call_id(draft: Draft, origin: Origin, position: int | str) -> str:
    named = re.match(draft.id_in_name, origin.name) if draft.id_in_name else None
    return (as_name(draft.call_id) or (named[0] if named else origin.call_id(position))) + draft.id_suffix


def _turns(lines: list[Line], draft: Draft, options: ReadOptions) -> tuple[tuple[Turn, ...], Sides]:
    lines = spoken(lines)
    verbatim = draft.verbatim and all(role_of(line.label) for line in lines)
    is_plain = verbatim and all(line.label in ("agent", "callee", "unknown", None) for line in lines)
    for line in lines:
        line.text = repair(line.text)
    if not is_plain:
        for above, line in pairwise(lines):
            if line.text in (".", ",", "?", "!") and line.label in (above.label, None):  # a list of words and marks
                above.text += line.text
    for line in lines:
        if not is_plain or (draft.source is None and line.text.startswith(("<p>", "<p ", "<div"))):  # a chat's markup
            line.text = without_notes(line.text)
    if not verbatim:
        lines = [line for line in lines if line.text]
        labels = one_label_each(line.label for line in lines)
        for line in lines:
            line.label = labels.get(line.label)
        lines = without_restarts(without_doubled_channel(lines))
    casting, sides = cast(lines, options.agent_label, as_name(draft.agent), check=not is_plain)
    named = zip(lines, names_of(lines, casting), strict=True)
    turns = tuple([Turn(casting[line.label], line.text, name and repair(name), line.at) for line, name in named])
    return turns, draft.sides or sides


def _duration(draft: Draft, started_at: datetime | None, options: ReadOptions) -> float | None:
    if draft.duration is not None or started_at is None or draft.ended_at is None:
        return draft.duration
    with suppress(InputError):
        ended_at = instant(draft.ended_at, options)
        # Failed calls are stamped with one time for both, though they hold speech.
        if ended_at and ended_at > started_at:
            return (ended_at - started_at).total_seconds()
    return None
