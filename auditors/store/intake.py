"""Stores arriving calls as new, known, or better records of known ones. `readers.identity` says which they are."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import attrgetter
from typing import Literal

from msgspec import Struct, structs
from sqlalchemy import delete, update

from auditors.call import DETAILS, Call
from auditors.errors import StoreError
from auditors.grader.version import rules_version
from auditors.readers import ReadOptions
from auditors.readers.identity.merging import merged, states_sides
from auditors.readers.identity.register import Match
from auditors.readers.identity.speech import Speech
from auditors.readers.options import DEFAULT_OPTIONS
from auditors.store import history
from auditors.store.acquaintance import Acquaintance, apply_key
from auditors.store.database import Database, Write, in_batches
from auditors.store.edits import new_names
from auditors.store.history import Changed, Maker
from auditors.store.phones import united_phones
from auditors.store.receipts import Receipt
from auditors.store.records import Record, as_kept, decode_body, regraded
from auditors.store.rows import insert_records, read_records, remove_records, replace_records
from auditors.store.schema import audits, changes, disputes, reviews

Status = Literal["added", "already_there", "replaced", "erased", "too_old"]

A_PROGRAM = Maker("a program", automatic=True)

# The parts of a call that an import can change and an undo puts back, with the fields that each is made of.
PARTS = {
    "turns": ("turns", "sides", "masked"),
    "call_id": ("call_id", "source"),
    **{name: (name,) for name in (*DETAILS, "fields")},
}
NEW_WORDS, TAKEN_IN = "words", "absorbed"

_NO_NEWS = Receipt(finished=True)


class Saved(Struct, frozen=True, gc=False):
    """Where a call is in the store, and how it came to be there. One that was left out has the key 0."""

    key: int
    status: Status


class Intake:
    """One import, which may take many transactions."""

    def __init__(
        self,
        database: Database,
        options: ReadOptions = DEFAULT_OPTIONS,
        maker: Maker = A_PROGRAM,
        *,
        bring_back_erased: bool = False,
        so_far: Receipt = _NO_NEWS,
    ) -> None:
        self.state = database.state()
        self.receipt = so_far
        self._database, self._options, self._maker = database, options, maker
        self._acquaintance = Acquaintance(self._speech_of, options, with_erased=not bring_back_erased)
        self._batch: _Batch | None = None
        self._counted = _Counted()
        self._has_changed = bool(so_far.added or so_far.replaced)
        self._met: dict[int, int] = {}  # the stored calls not yet noted in the history, each with its import

    def admit(self, records: Sequence[Record], news: Receipt = _NO_NEWS) -> list[Saved]:
        """Store records that were made under `state`, in one transaction. `news` is added to the receipt."""
        with self._database.writing() as write:
            if write.state.salt != self.state.salt:
                raise StoreError("Another store's backup was restored during the import. Run the import again.")
            import_id = history.number_for(write, self._maker, self.receipt.import_id)
            batch = self._batch = _Batch(write, import_id, self._options, self._counted)
            if records:
                apply_key(write, records)
            saved = batch.admit(records, self._acquaintance)
            wrote, changed = batch.save()
            news = structs.replace(Receipt(), **batch.tally) + news
            # A person's import that changes nothing is never undone, so it has no claim on the calls that it met.
            self._has_changed |= bool(news.added or changed)
            self._met = batch.met | self._met
            noted = False
            if self._has_changed or self._maker.automatic:
                noted = history.note_changes(write, import_id, self._maker, self._met, changed)
                self._met = {}
            if self._has_changed or noted or news.skipped or not self._maker.automatic:
                history.note_import(write, import_id, self._maker, news, self._has_changed)
                news = structs.replace(news, import_id=import_id)
            if not wrote:
                write.keep_generation()
            self._acquaintance.generation = write.state.generation
            if not (wrote or news.import_id):
                write.abandon()
        self._batch = None
        self.receipt += news
        return saved

    def _speech_of(self, key: int) -> Speech | None:
        return self._batch.speech_of(key) if self._batch else None


class _Counted:
    """The calls that this run has counted as added or replaced."""

    def __init__(self) -> None:
        self.added: list[range] = []
        self.replaced: set[int] = set()

    def was_added(self, key: int) -> bool:
        after = bisect_right(self.added, key, key=attrgetter("start"))
        return after > 0 and key in self.added[after - 1]


class _Batch:
    """Matches records in memory, against each other and the stored calls that they touch, then writes once."""

    def __init__(self, write: Write, import_id: int, options: ReadOptions, counted: _Counted) -> None:
        self._counted = counted
        self.tally: Counter[str] = Counter()
        self.met: dict[int, int] = {}
        self._write, self._import_id, self._options = write, import_id, options
        self._speeches: dict[int, Speech | None] = {}
        self._stored: dict[int, Record] = {}
        self._calls: dict[int, Record] = {}  # by key, as they are to be
        self._amended: dict[int, Call] = {}  # those of them that have yet to be graded so
        self._absorbed: dict[int, int] = {}  # by a lesser call's key, that of the call that it gave way to
        self._with_new_words: set[int] = set()
        self._replacing: dict[int, int] = {}  # by key, the place of the first record that changed the call
        self._saved: list[Saved] = []

    def speech_of(self, key: int) -> Speech | None:
        if key not in self._speeches:
            found = read_records(self._write.connection, [key])
            self._speeches[key] = _speech_in(found[0]) if found else None
        return self._speeches[key]

    def admit(self, records: Sequence[Record], acquaintance: Acquaintance) -> list[Saved]:
        oldest = self._write.state.oldest_kept()
        since = oldest.date().isoformat() if oldest else ""
        are_recent = [(record.started_at or since) >= since for record in records]
        recent = list(compress(records, are_recent))
        speeches, matches = list(map(_speech_in, recent)), []
        for match, speech in zip(acquaintance.matches(self._write, recent, speeches), speeches, strict=True):
            if match.is_best:
                self._speeches[match.number] = speech
            matches.append(match)
        keys = {key for match in matches if match.standing != "erased" for key in (match.number, *match.absorbed)}
        for some in in_batches(sorted(key for key in keys if key < self._write.state.next_key)):
            self._stored.update({record.key: record for record in read_records(self._write.connection, some)})
        self._calls.update(self._stored)
        self.met = {key: record.import_id for key, record in self._stored.items()}

        self.tally["split_off"] = sum(record.identity.split_off for record in records)
        forwards, following = new_names(self._write.connection), iter(matches)
        for record, is_recent in zip(records, are_recent, strict=True):
            self._saved.append(self._admit(record, next(following), forwards) if is_recent else Saved(0, "too_old"))
        return self._saved

    def _admit(self, record: Record, match: Match, forwards: dict[str | None, str]) -> Saved:
        key = match.number
        if match.standing == "erased":
            return Saved(0, "erased")
        if is_forwarded := record.campaign in forwards:
            record.campaign = forwards[record.campaign]
        if match.standing == "new":
            record.key, record.import_id, record.identity = key, self._import_id, match.identity.as_stored()
            self._calls[key] = record
            if is_forwarded and record.rules != rules_version(self._write.state.read_settings(), record.campaign):
                self._amended[key] = record.as_call()
            self.tally["kept_both"] += match.in_doubt
            self.tally["forwarded"] += is_forwarded
            return Saved(key, "added")

        known = self._calls[key]
        phones = united_phones(known.phones, record.phones, *(self._absorb(each, key) for each in match.absorbed))
        identity = structs.replace(match.identity.as_stored(), length=known.identity.length)
        if (identity, phones) != (known.identity, known.phones):
            known = self._calls[key] = structs.replace(known, identity=identity, phones=phones)
        is_edited = bool(known.swaps) or key in self._amended
        if match.has_new_words or is_edited or (known.body, known.campaign) != (record.body, record.campaign):
            self._amend(known, record, match)
        if match.absorbed:
            self._replacing.setdefault(key, len(self._saved))
        return Saved(key, "already_there")

    def _absorb(self, lesser: int, key: int) -> bytes | None:
        """Let the lesser call give way to the one with this key. Returns the lesser call's phone digests."""
        self._absorbed[lesser] = key
        self._amended.pop(lesser, None)
        return self._calls.pop(lesser).phones

    def _amend(self, known: Record, record: Record, match: Match) -> None:
        key = known.key
        ours, theirs = self._amended.get(key) or known.as_call(), record.as_call()
        both = merged(ours, theirs, record.identity, match, self._options, swapped=known.swaps % 2 == 1)
        if both == ours and not match.has_new_words:
            return
        self._replacing.setdefault(key, len(self._saved))
        self._amended[key] = both
        # The sides that the user states now are the call's own, and no longer a swap of those that it came with.
        swaps = 0 if states_sides(theirs, self._options) and match.standing != "outdated" else known.swaps
        import_id = self._import_id if match.has_new_words else known.import_id
        self._calls[key] = structs.replace(known, swaps=swaps, import_id=import_id)
        if match.has_new_words:
            self._with_new_words.add(key)

    def save(self) -> tuple[bool, dict[int, Changed]]:
        """Whether there was anything to write, and what has changed about the stored calls."""
        write, stored, calls = self._write, self._stored, self._calls
        next_key = max((write.state.next_key - 1, *calls, *self._absorbed)) + 1
        if amended := self._amended:
            again = regraded(write.state.read_settings(), [calls[key] for key in amended], list(amended.values()))
            calls.update(zip(amended, again, strict=True))
        for lesser, key in reversed(self._absorbed.items()):  # the call that one gave way to may have given way too
            self._absorbed[lesser] = self._absorbed.get(key, key)
        changed = self._changes()
        self._count(changed)
        replaced = [(old, calls[key]) for key, old in stored.items() if key in calls and calls[key] != old]
        added = [record for key, record in calls.items() if key not in stored]
        remove_records(write, self._absorbed)
        for old, new in self._absorbed.items():
            for table in (reviews, disputes):
                write.connection.execute(update(table).where(table.c.key == old).values(key=new))
            for table in (changes, audits):
                write.connection.execute(delete(table).where(table.c.key == old))
            self.met.pop(old, None)
        replace_records(write, replaced)
        insert_records(write, added)
        if added:
            self._counted.added.append(range(write.state.next_key, next_key))
        write.set_state(next_key=next_key)
        if self._absorbed:
            write.note_removal()
        self.met |= {key: self._import_id for key in changed if key not in stored}
        return bool(replaced or added or self._absorbed), changed

    def _changes(self) -> dict[int, Changed]:
        stored, changed = self._stored, {}
        for key in self._amended.keys() & stored.keys():
            old, new = stored[key].as_call(), self._calls[key].as_call()
            parts = [part for part, names in PARTS.items() if any(getattr(old, n) != getattr(new, n) for n in names)]
            before, after = stored[key].identity, self._calls[key].identity
            if key in self._with_new_words and (parts or before.stub_length != after.stub_length):
                parts.append(NEW_WORDS)
            if parts:
                changed[key] = Changed(parts, [as_kept(stored[key])])
            else:  # one record changed it, and a later one changed it back
                self._calls[key] = structs.replace(stored[key], identity=after, phones=self._calls[key].phones)
        for lesser, key in self._absorbed.items():
            if lesser in stored and stored[lesser].import_id != self._import_id:
                so_far = changed.get(key, Changed())
                changed[key] = Changed([*so_far.parts, TAKEN_IN], [*so_far.earlier, as_kept(stored[lesser])])
        return changed

    def _count(self, changed: dict[int, Changed]) -> None:
        """Several records of one call in one import count alike in any order: the first, and then repeats."""
        stored = self._stored
        for key in changed.keys() & stored.keys():
            if not (self._counted.was_added(key) or key in self._counted.replaced):
                self._counted.replaced.add(key)
                self._saved[self._replacing[key]] = Saved(key, "replaced")
        self.tally.update(each.status for each in self._saved)
        doubled = sum(key not in stored or self._counted.was_added(key) for key in self._absorbed)
        self.tally.update(added=-doubled, already_there=doubled)
        for sign, records in ((-1, stored), (1, self._calls)):
            for record in records.values():
                if record.import_id == self._import_id:
                    self.tally["not_gradable"] += sign * (record.not_graded is not None)
                    self.tally["guessed_sides"] += sign * (record.sides == "guessed")
                    self.tally["doubted_sides"] += sign * (record.sides == "doubted")


def _speech_in(record: Record) -> Speech:
    """Most records are never compared word by word, so their bodies are not decoded either."""
    return Speech(lambda: decode_body(record.body).speech())
