"""What a store holds after a sync."""

from pathlib import Path

from auditors.sources.health import source_health


def stored_ids(store):
    return sorted(call.call_id for _, call in store.calls())


def health(store):
    (only,) = source_health(store)
    return only


def all_bytes(store):
    store.backup(backup := Path(store.location).with_name("backup"))
    return backup.read_bytes()
