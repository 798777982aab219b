"""Keeps graded calls and their reviews, in SQLite or PostgreSQL. No other package speaks SQL."""

from auditors.store.activity import acting_as as acting_as
from auditors.store.audits import Judgement as Judgement, Verdicts as Verdicts
from auditors.store.disputes import Dispute as Dispute
from auditors.store.history import Import as Import
from auditors.store.importing import import_calls as import_calls
from auditors.store.intake import Saved as Saved
from auditors.store.keys import OtherKey as OtherKey
from auditors.store.receipts import Receipt as Receipt
from auditors.store.reviews import Overtaken as Overtaken, Review as Review, Seen as Seen
from auditors.store.roster import Roster as Roster
from auditors.store.rows import NoSuchCall as NoSuchCall
from auditors.store.samples import open_samples as open_samples
from auditors.store.store import Store as Store, preview_regrade as preview_regrade, regrade as regrade
