"""Syncing a source, once or again and again."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from msgspec import structs

from auditors.errors import AuditorsError, InputError, SettingsError
from auditors.output.notices import notify
from auditors.readers import ReadOptions, Skipped
from auditors.readers.files.decoding import repair
from auditors.sources.folder import take_files
from auditors.sources.platforms import PLATFORMS, Platform
from auditors.sources.pulling import pull
from auditors.sources.run import Manner, Run, Synced, now
from auditors.store import Store
from auditors.store.sources import Kind
from auditors.text.masking import mask_name

Source = str | os.PathLike[str]

_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def sync(
    store: Store,
    source: Source,
    *,
    key: str | None = None,
    base_url: str | None = None,
    since: date | None = None,
    ids: Iterable[str] = (),
    options: ReadOptions | None = None,
    jobs: int | None = None,
    on_skipped: Callable[[Skipped], None] | None = None,
    on_stored: Callable[[Synced], None] | None = None,
    every: float | None = None,
) -> Synced:
    """Store the new calls of a platform, such as "vapi", or of a folder, and send the notices that are due.

    A source that fails gives a result with a `problem`. Only wrong arguments raise, as when there is no key.
    `every` is the seconds until you will sync again, so that a missed turn is noticed.
    """
    manner = Manner(options, jobs, on_skipped, on_stored, every)
    result = sync_one(store, source, manner, key, base_url, since, _listed(ids))
    result.notices = send_notices(store)
    return result


def keep_syncing(store: Store, source: Source, every: float, **arguments: Any) -> Iterator[Synced]:
    """`sync` with these arguments for as long as the results are asked for, with `every` seconds of rest between."""
    arguments |= {"every": every, "ids": _listed(arguments.get("ids", ()))}
    result = sync(store, source, **arguments)
    while True:
        yield result
        time.sleep(max(every, result.retry_after))
        if not result.problem:
            arguments["since"] = None
        try:
            result = sync(store, source, **arguments)
        except AuditorsError as error:  # the arguments worked before, so the fault may pass, as in a database restart
            result = Synced(result.source, problem=str(error))


def seconds_in(period: str) -> float:
    """From "90s", "10m", "2h" or "1d"."""
    found = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?([smhd])", period.strip().lower())
    if not found or not float(found[1]):
        raise SettingsError("A period is a number with s, m, h or d, such as 10m.")
    return float(found[1]) * _SECONDS_IN[found[2]]


def send_notices(store: Store) -> list[str]:
    """A line for each notice. One that fails must not stop the calls from coming."""
    try:
        return [delivery.text for delivery in notify(store)]
    except AuditorsError as error:
        return [f"No notice was sent. {error}"]


def name_of(source: Source) -> tuple[str, Kind]:
    """What a source is called in the store."""
    if platform := _platform(source):
        return platform.name, "platform"
    return f"Folder {mask_name(repair(_folder(source).name))}".strip(), "folder"


def sync_one(
    store: Store,
    source: Source,
    manner: Manner,
    key: str | None = None,
    base_url: str | None = None,
    since: date | None = None,
    ids: Sequence[str] = (),
) -> Synced:
    """`sync`, without the notices."""
    name, kind = name_of(source)
    is_known = any(status.name == name for status in store.sources())
    if not (platform := _platform(source)):
        if key or base_url is not None or since or ids:
            raise InputError("A folder takes no key, address, date or ids.")
        if not os.fspath(source) or not (is_known or os.path.isdir(source)):  # noqa: PTH112 (Path.is_dir may raise)
            raise InputError(f"There is no such folder, and the platforms are {', '.join(PLATFORMS)}.")
        run = Run(store, name, kind, str(_folder(source)), manner)
        return run.perform(lambda run: take_files(run, _folder(source)))

    key, start = platform.key(key), _moment(since)
    if not (platform.pages or ids or is_known):
        raise InputError(f"{platform.name} cannot list its calls. Name their ids, or receive them by webhook.")
    if start and (ids or not platform.pages):
        raise InputError("Calls that are fetched by id take no date.")
    with closing(platform.client(key, base_url)) as client:
        run = Run(store, name, kind, key, structs.replace(manner, jobs=1))  # a process with threads cannot fork
        return run.perform(lambda run: pull(run, platform, client, start, ids))


def _listed(ids: Iterable[str]) -> list[str]:
    return [each.strip() for each in ([ids] if isinstance(ids, str) else ids) if each.strip()]


def _platform(source: Source) -> Platform | None:
    return PLATFORMS.get(source.lower().replace("call-e", "calle")) if isinstance(source, str) else None


def _folder(source: Source) -> Path:
    return Path(os.path.abspath(source))  # noqa: PTH100 (resolve would follow a link, and so rename the campaign)


def _moment(since: date | None) -> datetime | None:
    if since is None:
        return None
    start = since if isinstance(since, datetime) else datetime(since.year, since.month, since.day)
    start = start if start.tzinfo else start.replace(tzinfo=UTC)
    if start > now():
        raise InputError("The date to go back to is in the future.")
    return max(start, datetime(1971, 1, 1, tzinfo=UTC))
