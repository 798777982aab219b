"""Keeps graded calls and their reviews, in SQLite or PostgreSQL. No other package speaks SQL."""

from auditors.store.importing import Receipt, import_calls
from auditors.store.intake import Saved
from auditors.store.keys import OtherKey
from auditors.store.lookups import Import
from auditors.store.reviews import Review
from auditors.store.rows import NoSuchCall
from auditors.store.samples import open_samples
from auditors.store.store import Store, preview_regrade, regrade

__all__ = [
    "Import",
    "NoSuchCall",
    "OtherKey",
    "Receipt",
    "Review",
    "Saved",
    "Store",
    "import_calls",
    "open_samples",
    "preview_regrade",
    "regrade",
]
