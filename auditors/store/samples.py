"""The invented sample campaigns, in a store of their own so that they never mix with the user's calls."""

from hashlib import blake2b
from pathlib import Path

from platformdirs import user_cache_path

import sample_calls
from auditors.settings import Settings
from auditors.store.custody import FilePath
from auditors.store.importing import import_calls
from auditors.store.schema import FORMAT
from auditors.store.store import APP_NAME, Store, regrade


def open_samples(folder: FilePath | None = None) -> Store:
    """Open the samples' store, building it first if need be, under `folder` or else the user's cache folder."""
    campaigns = sample_calls.campaign_folders()
    digest = blake2b(digest_size=6)
    files = sorted(file for campaign in campaigns for file in campaign.iterdir() if file.is_file())
    for file in (*files, sample_calls.SETTINGS):
        digest.update(file.read_bytes())
    place = Path(folder or user_cache_path(APP_NAME, appauthor=False)) / f"samples-{FORMAT}-{digest.hexdigest()}"
    store = Store.open(place)
    complete = place / "complete"
    if not complete.exists() or not store.count():
        store.save_settings(Settings.load(sample_calls.SETTINGS))
        import_calls(store, campaigns, jobs=1, new_key=True)
        complete.touch(mode=0o600)
    regrade(store, jobs=1)
    return store
