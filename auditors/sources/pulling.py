"""Pulls a platform's new calls: list, fetch a few at once, import, and only then move on."""

import json
import random
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from time import monotonic

from msgspec import structs

from auditors.errors import InputError
from auditors.labels import counted
from auditors.readers import Skipped, Upload
from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record
from auditors.readers.platforms import read_platform
from auditors.sources.client import REQUESTS_AT_ONCE, ChangedShape, Client, Refused, SourceError, Unavailable
from auditors.sources.paging import Listed, Listing
from auditors.sources.platforms import Platform
from auditors.sources.run import Run, now
from auditors.store.sources import Position, SourceStatus
from auditors.text.masking import mask_name

FIRST_REACH = timedelta(days=30)
LONGEST_WAIT = timedelta(days=30)  # for a call to end, or to be fetchable

_TRANSCRIPT_IS_DUE = timedelta(hours=3)  # after a call's start
_STUCK = timedelta(days=1)  # a call that is still "under way" by then is stored as it is
_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_SECONDS_OF_A_TALK = 30
_FEWEST_BAD_CALLS = 3  # with so many bad calls and no good one, the platform is at fault
_MOST_FAULTS_IN_A_ROW = 2 * REQUESTS_AT_ONCE
_MOST_ASKED_AGAIN = 500  # in one sync, as a whole campaign may be scheduled for next week
_BYTES_IN_AN_IMPORT = 8 * 2**20
_SECONDS_BETWEEN_IMPORTS = 3


def pull(run: Run, platform: Platform, client: Client, since: datetime | None, ids: Sequence[str]) -> None:
    """Store the platform's calls from where it stopped or from `since`, or only those with these `ids`."""
    threads = ThreadPoolExecutor(REQUESTS_AT_ONCE)
    try:
        _Pull(run, platform, client, threads, since).take_all(ids)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def drafts_in(record: Record) -> list[Draft]:
    """What the readers make of a platform's record: nothing, if they do not know it."""
    with suppress(InputError, RecursionError):
        return read_platform(record) or []
    return []


class _Pull:
    def __init__(
        self, run: Run, platform: Platform, client: Client, threads: ThreadPoolExecutor, since: datetime | None
    ) -> None:
        self._run, self._platform, self._client, self._threads = run, platform, client, threads
        self._began = now()
        self._mark, self._marks = run.ledger.marker(), run.ledger.marks()
        self._position = run.begin().positions.get(run.ledger.account) or Position(self._began - FIRST_REACH)
        # A `since` past where the last sync stopped leaves a gap, so the next one must still go on from there.
        self._leaves_gap = bool(since and self._position.reached and since > self._start())
        self._since = since
        if since and not self._leaves_gap:
            self._position = structs.replace(self._position, floor=since, reached=None)
        self._waited = dict(self._position.waiting)
        self._met: set[str] = set()
        self._listed_marks: set[bytes] = set()
        self._retries: list[Listed] = []
        self._uploads: list[Upload] = []
        self._new_marks: list[bytes] = []
        self._mute: list[Listed] = []  # calls that lasted, yet have no transcript
        self._last_spoken = _LONG_AGO  # the time of the newest call that is known to have one
        self._good = self._faults_in_a_row = 0
        self._failures: list[SourceError] = []
        self._due = monotonic() + _SECONDS_BETWEEN_IMPORTS

    def take_all(self, ids: Sequence[str]) -> None:
        self._save_position()
        try:
            reached = None
            if ids or not self._platform.pages:
                self._consider([Listed(call_id, None, {}) for call_id in dict.fromkeys(ids)])
            else:
                reached = self._list()
            # Last, so that calls which fail every time can never stand in the way of new ones.
            unlisted = [Listed(call_id, None, {}) for call_id in self._waited if call_id not in self._met]
            self._take([*self._retries, *random.sample(unlisted, min(len(unlisted), _MOST_ASKED_AGAIN))])
        except SourceError:
            self._store()
            raise
        self._store()
        self._fail_if_all_were_bad(min(len(ids), _FEWEST_BAD_CALLS) or _FEWEST_BAD_CALLS)
        self._run.keep([], [self._mark_of(call, spoken=False) for call in self._mute])
        if reached and not self._leaves_gap:
            self._position.reached = reached
            self._save_position(drop=self._marks - self._listed_marks)

    def _start(self) -> datetime:
        floor, reached = self._position.floor, self._position.reached
        return max(floor, reached - self._platform.looks_back) if reached else floor

    def _list(self) -> datetime | None:
        """Returns the time of the newest call, if the whole list was read."""
        floor = self._since or self._position.floor
        floor = max(floor, self._run.store.database.state().oldest_kept() or floor)
        start = max(floor, self._start())
        try:
            return self._list_from(start, floor)
        except Refused as error:
            kept_from = self._began - timedelta(days=error.days_kept or 0, minutes=-10)
            if not error.days_kept or kept_from <= start:
                raise
            note = f"This account's plan keeps calls for {error.days_kept} days, so earlier ones cannot be pulled."
            self._run.result.notes.append(note)
            return self._list_from(kept_from, floor)

    def _list_from(self, start: datetime, floor: datetime) -> datetime | None:
        platform, result = self._platform, self._run.result
        assert platform.pages
        is_first = self._since is not None or self._position.reached is None
        listing = Listing(self._client, start, is_first, platform.id_paths, platform.time_path)
        # The calls' own times move the position, never the clock: an empty answer then skips nothing.
        newest = None
        for page in platform.pages(listing):
            newest = max(filter(None, [newest, *(call.at for call in page)]), default=None)
            self._consider([call for call in page if (call.at or floor) >= floor])
        for loss in listing.losses:
            self._run.skip(Skipped(platform.name, "", loss))
        if listing.doubt:
            result.is_whole = False
            result.notes.append(listing.doubt)
            return None
        return newest and min(newest, self._began)

    def _consider(self, calls: list[Listed]) -> None:
        wanted: list[Listed] = []
        for call in calls:
            self._met.add(call.id)
            spoken, silent = (self._mark_of(call, spoken=each) for each in (True, False))
            self._listed_marks |= {spoken, silent}
            if spoken in self._marks:
                self._last_spoken = max(self._last_spoken, call.at or _LONG_AGO)
            if spoken in self._marks or silent in self._marks:
                self._position.waiting.pop(call.id, None)
            elif not self._is_stuck(call) and not all(draft.finished for draft in drafts_in(call.record)):
                self._wait_for(call)
            else:
                (self._retries if call.id in self._waited else wanted).append(call)
        self._take(wanted)

    def _take(self, calls: list[Listed]) -> None:
        for call, answer in zip(calls, self._threads.map(self._whole, calls), strict=True):
            if isinstance(answer, SourceError):
                self._fail(call, answer)
            else:
                self._accept(call, *answer)
            if monotonic() > self._due:
                self._store()
        if monotonic() > self._due or sum(len(upload.data) for upload in self._uploads) > _BYTES_IN_AN_IMPORT:
            self._store()

    def _whole(self, call: Listed) -> tuple[Record, list[Draft]] | SourceError:
        """Runs in a thread. A fault that may be this call's alone is returned, and any other raised."""
        listed = drafts_in(call.record) if self._platform.lists_whole_calls else []
        if _has_speech(listed):
            return call.record, listed
        try:
            record = self._platform.fetch(self._client, call.id)
        except Refused as error:
            return (call.record, listed) if listed and error.is_gone else error
        except (Unavailable, ChangedShape) as error:
            return error
        return (record, drafts) if (drafts := drafts_in(record)) else ChangedShape(self._platform.name)

    def _accept(self, call: Listed, record: Record, drafts: list[Draft]) -> None:
        self._good, self._faults_in_a_row = self._good + 1, 0
        if has_speech := _has_speech(drafts):
            self._last_spoken = self._began
        if not all(draft.finished for draft in drafts):
            self._wait_for(call)
            if not (has_speech and self._is_stuck(call)):
                return
        else:
            self._position.waiting.pop(call.id, None)
            if has_speech:
                self._new_marks.append(self._mark_of(call, spoken=True))
            elif call.at and self._began - call.at > _TRANSCRIPT_IS_DUE:
                if any((draft.duration or 0) >= _SECONDS_OF_A_TALK for draft in drafts):
                    self._mute.append(call)
                else:
                    self._new_marks.append(self._mark_of(call, spoken=False))
        self._uploads.append(Upload(self._platform.name, json.dumps(record).encode()))

    def _fail(self, call: Listed, error: SourceError) -> None:
        cause = str(error).partition(". ")[0].removesuffix(".")
        self._run.skip(Skipped(self._platform.name, f"call {mask_name(call.id)}", cause))
        self._failures.append(error)
        if isinstance(error, Refused) and error.is_gone and not call.record:  # and it is in no list
            self._position.waiting.pop(call.id, None)
        else:
            self._wait_for(call)
        self._faults_in_a_row += isinstance(error, Unavailable)
        if self._faults_in_a_row >= _MOST_FAULTS_IN_A_ROW or error.retry_after:
            raise error

    def _fail_if_all_were_bad(self, fewest: int) -> None:
        if len(self._failures) >= fewest and not self._good:
            raise SourceError(f"{counted(len(self._failures))} could not be fetched. {self._failures[0]}")
        if (mute := sum(bool(call.at and call.at > self._last_spoken) for call in self._mute)) >= _FEWEST_BAD_CALLS:
            raise SourceError(
                f"{self._platform.name} gave {counted(mute)} and no transcript. Check that the "
                "account keeps transcripts; if it does, their shape has changed."
            )

    def _wait_for(self, call: Listed) -> None:
        if self._began - self._position.waiting.setdefault(call.id, self._began) > LONGEST_WAIT:
            del self._position.waiting[call.id]

    def _is_stuck(self, call: Listed) -> bool:
        return self._began - self._waited.get(call.id, self._began) > _STUCK

    def _mark_of(self, call: Listed, *, spoken: bool) -> bytes:
        return self._mark(json.dumps([call.id, spoken, *map(call.record.get, self._platform.version_paths.split())]))

    def _store(self) -> None:
        uploads, marks, self._uploads, self._new_marks = self._uploads, self._new_marks, [], []
        self._run.keep(uploads, marks)
        self._save_position()
        self._due = monotonic() + _SECONDS_BETWEEN_IMPORTS

    def _save_position(self, drop: Iterable[bytes] = ()) -> None:
        ours, account = self._position, self._run.ledger.account
        self._run.result.waiting = len(ours.waiting)
        is_undisturbed = self._run.ledger.is_undisturbed()

        def unite(status: SourceStatus) -> None:
            """Another sync may wait for calls of which this one knows nothing."""
            theirs = status.positions.get(account, Position(ours.floor))
            unknown = {name: theirs.waiting[name] for name in theirs.waiting.keys() - self._waited.keys() - self._met}
            waiting = unknown | ours.waiting
            status.positions[account] = structs.replace(ours if is_undisturbed else theirs, waiting=waiting)

        self._run.ledger.update(unite, drop=list(drop))


def _has_speech(drafts: list[Draft]) -> bool:
    return any(line.text for draft in drafts for line in draft.lines)
