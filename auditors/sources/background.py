"""The sources that the operator has set, synced in a process of their own for as long as a server runs."""

import logging
import os
import threading
from pathlib import Path

from auditors.errors import AuditorsError, SettingsError
from auditors.output.notices import is_set_up
from auditors.running.background import Task
from auditors.running.batch import Progress
from auditors.running.operator import configured
from auditors.sources.platforms import PLATFORMS
from auditors.sources.run import Manner, Run, Synced
from auditors.sources.syncing import Source, name_of, seconds_in, send_notices, sync_one
from auditors.store import Store

_USUAL_PERIOD = "10m"
_log = logging.getLogger(__name__)


def configured_sources() -> list[Source]:
    """The platforms that have a key, and the folders in AUDITORS_FOLDER."""
    platforms = [name for name, platform in PLATFORMS.items() if configured(platform.variable("KEY"))]
    folders = configured("AUDITORS_FOLDER").replace(os.pathsep, "\n").splitlines()
    return [*platforms, *(Path(os.path.expanduser(each.strip())) for each in folders if each.strip())]  # noqa: PTH111


def period() -> float | None:
    """The seconds between syncs, or None if they are switched off."""
    chosen = configured("AUDITORS_SYNC_EVERY") or _USUAL_PERIOD
    try:
        return None if chosen.lower() == "off" else seconds_in(chosen)
    except SettingsError as error:
        raise SettingsError(f'AUDITORS_SYNC_EVERY is neither "off" nor a period. {error}') from None


def syncable(store: Store) -> list[Source]:
    """The configured sources that have something to do. CALL-E has only once it was given ids."""
    known = {status.name for status in store.sources()}
    return [each for each in configured_sources() if each != "calle" or name_of(each)[0] in known]


def sync_configured(
    store: Store, jobs: int | None = None, progress: Progress | None = None
) -> tuple[list[Synced], list[str]]:
    """Sync each configured source, then send the notices. One that is set up wrongly fails, and the others go on."""
    manner, results, sources = Manner(jobs=jobs, every=period()), [], syncable(store)
    for done, source in enumerate(sources, 1):
        try:
            results.append(sync_one(store, source, manner))
        except AuditorsError as error:
            run = Run(store, *name_of(source), "", manner)
            run.fail(error)
            results.append(run.result)
        if progress:
            progress(done, len(sources))
    return results, send_notices(store)


class Background:
    """At most one sync at a time, whether the clock or a person asks for it."""

    def __init__(self) -> None:
        self.task: Task[tuple[list[Synced], list[str]]] | None = None
        self._lock = threading.Lock()
        self._stop: threading.Event | None = None

    def start(self) -> None:
        """Begin the loop, if it is not running and there is a source or an address for notices. It never raises."""
        with self._lock:
            try:
                if self._stop or not (period() and (configured_sources() or is_set_up())):
                    return
            except AuditorsError:
                return  # the list of sources says what is wrong
            self._stop = threading.Event()
            threading.Thread(target=self._loop, args=(self._stop,), daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            if self._stop:
                self._stop.set()
            if self.task:
                self.task.cancel()
            self._stop = self.task = None

    def sync_now(self) -> Task[tuple[list[Synced], list[str]]]:
        """The sync that is under way, or a new one."""
        with self._lock:
            if not self.task or self.task.finished:
                self.task = Task(Store.open, sync_configured)
            return self.task

    def _loop(self, stop: threading.Event) -> None:
        while not stop.is_set():
            rest = seconds_in(_USUAL_PERIOD)
            try:
                if every := period():
                    rest = every
                    results, notices = self.sync_now().result()
                    rest = max([every, *(result.retry_after for result in results)])
                    for line in [*(result.problem for result in results if result.problem), *notices]:
                        _log.warning("%s", line)
            except (AuditorsError, OSError) as error:
                _log.warning("The sources were not synced. %s", error)
            stop.wait(rest)


BACKGROUND = Background()
