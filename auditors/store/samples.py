"""The invented sample campaigns, in a store of their own so that they never mix with the user's calls."""

import shutil
from contextlib import ExitStack
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_cache_path

import sample_calls
from auditors.errors import AuditorsError, StoreError
from auditors.grader import version
from auditors.settings import Settings
from auditors.store import schema
from auditors.store.custody import FilePath
from auditors.store.importing import import_calls
from auditors.store.packing import LAYOUT_ID
from auditors.store.store import APP_NAME, Store, regrade


def open_samples(folder: FilePath | None = None) -> Store:
    """Open the samples' store, building it first if need be, under `folder` or else the user's cache folder."""
    place = Path(folder or user_cache_path(APP_NAME, appauthor=False)) / f"samples-{schema.FORMAT}-{_recipe()}"
    try:
        return _open(place)
    except AuditorsError:  # it is only a cache
        shutil.rmtree(place, ignore_errors=True)
        return _open(place)


def _recipe() -> str:
    """A digest of all that goes into the store, so that releases which share a cache folder each have their own."""
    columns = [str(column) for table in schema.metadata.sorted_tables for column in table.c]
    digest = blake2b(repr((version.RULES_VERSION, LAYOUT_ID, columns)).encode(), digest_size=6)
    files = sorted(file for each in sample_calls.campaign_folders() for file in each.iterdir() if file.is_file())
    for file in (*files, sample_calls.SETTINGS):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _open(place: Path) -> Store:
    with ExitStack() as on_failure:
        store = on_failure.enter_context(Store.open(place))
        if not (complete := place / "complete").exists():
            store.save_settings(Settings.load(sample_calls.SETTINGS))
            import_calls(store, sample_calls.campaign_folders(), jobs=1, new_key=True)
            complete.touch(mode=0o600)
        store.database.check()
        regrade(store, jobs=1)
        if not len(store.facts()):  # erased calls stay out of later imports, so only a new store brings them back
            raise StoreError(f"The store of sample calls at {place} is empty.")
        on_failure.pop_all()
    return store
