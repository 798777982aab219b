"""Takes back an import that a person made."""

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec import Struct, structs
from sqlalchemy import Connection, delete, or_, select, update

from auditors.errors import StoreError
from auditors.labels import counted
from auditors.store import activity, erasing
from auditors.store.audits import read_draws
from auditors.store.database import Write, in_batches
from auditors.store.edits import new_names
from auditors.store.history import UNDOABLE_IMPORTS, UNDONE, Change, Import, decode_earlier, find_import, undoable
from auditors.store.intake import NEW_WORDS, PARTS
from auditors.store.lookups import as_key
from auditors.store.receipts import encode_receipt
from auditors.store.records import Kept, Record, as_kept, regraded
from auditors.store.rows import insert_records, read_records, replace_records
from auditors.store.schema import calls, changes, imports, reviews
from auditors.store.store import Store
from auditors.text.printable import one_line

_MOST_REVIEWS_NAMED = 20


class CannotUndo(StoreError):
    """The message says why. Nothing was changed."""


class ReviewAtStake(Struct, frozen=True):
    key: int
    call_id: str
    reviewer: str | None


class Undoing(Struct, frozen=True):
    """What undoing an import does."""

    import_id: int
    removed: int  # calls that it added
    restored: int  # calls that it changed, and that go back to what they were
    kept: int  # calls that it added, but that a later import brought too
    reviews: list[ReviewAtStake]  # these go with their calls: one entry for each call and reviewer

    def lines(self) -> list[str]:
        """In sentences, as a question about it would put it."""
        lines = [f"{counted(self.removed)} to remove, {self.restored:,} to put back as before."]
        if self.kept:
            lines.append(f"{self.kept:,} to keep, because a later import brought them too.")
        if self.reviews:
            lines.append(f"{counted(len(self.reviews), 'review')} would be lost:")
            for each in self.reviews[:_MOST_REVIEWS_NAMED]:
                lines.append("  " + one_line(each.call_id + (f", by {each.reviewer}" if each.reviewer else "")))
            if (more := len(self.reviews) - _MOST_REVIEWS_NAMED) > 0:
                lines.append(f"  and {more:,} more")
        return lines


@dataclass
class _Plan:
    made: Import
    removed: list[int] = field(default_factory=list)
    heirs: dict[int, int] = field(default_factory=dict)  # by key, the later import that the call passes to
    restored: dict[int, Change] = field(default_factory=dict)  # each with only the parts that go back


def preview_undo(store: Store, import_id: int | None = None) -> Undoing:
    """What `undo_import` would do. Raises CannotUndo."""
    with store.database.reading() as connection:
        return _summary(connection, _plan(store, connection, import_id))


def undo_import(store: Store, import_id: int | None = None, *, seen: Undoing | None = None) -> Undoing:
    """Remove the calls that an import added, with their reviews, and put back what it changed.

    Without an id, it is the latest import by which a person changed anything. Raises CannotUndo, also where the outcome
    is no longer the one `seen`.
    """
    if import_id is None and seen:
        import_id = seen.import_id
    store.database.check()
    with store.database.writing() as write:
        plan = _plan(store, write.connection, import_id)
        done = _summary(write.connection, plan)
        if seen and seen != done:
            raise CannotUndo(
                "The import's calls or their reviews have changed meanwhile. Look again before you undo it."
            )
        _carry_out(write, plan)
        activity.record(write, "undid an import", f"{counted(done.removed)} removed, {done.restored:,} put back")
    store._wipe()
    return done


def _chosen(connection: Connection, import_id: int | None) -> Import:
    if import_id is None and not (import_id := max(undoable(connection), default=None)):
        raise CannotUndo("There is no import to undo. Only one that a person made with this release can be undone.")
    if not (made := find_import(connection, as_key(import_id))):
        raise CannotUndo(f"There is no import {import_id}.")
    if made.can_undo:
        return made
    if made.undone:
        raise CannotUndo(f"Import {import_id} has been undone already.")
    if made.automatic:
        raise CannotUndo(f"Import {import_id} was automatic, and cannot be undone. Its calls can be erased.")
    if made.receipt and not (made.receipt.added or made.receipt.replaced):
        raise CannotUndo(f"Import {import_id} changed nothing, so there is nothing to undo.")
    raise CannotUndo(
        f"Import {import_id} is too old to undo: only the last {UNDOABLE_IMPORTS} made with this release can be. "
        "Its calls can be erased."
    )


def _plan(store: Store, connection: Connection, import_id: int | None) -> _Plan:
    plan = _Plan(_chosen(connection, import_id))
    number, column = plan.made.import_id, changes.c
    changed_here = (column.import_id == number) & (column.parts != "")
    own = {row.key: Change(*row) for row in connection.execute(select(changes).where(changed_here))}
    touches = or_(column.held_by == number, column.key.in_(select(column.key).where(changed_here)))
    later: dict[int, list[Change]] = defaultdict(list)
    for row in connection.execute(select(changes).where(column.import_id != number, touches).order_by("import_id")):
        if row.import_id > number or row.held_by == number:  # two imports may have run at once
            later[row.key].append(Change(*row))
    if blocking := [each.import_id for some in later.values() for each in some if each.versions]:
        raise CannotUndo(f"Import {max(blocking)} has changed some of this import's calls since. Undo that one first.")

    held = store.database.numbers_from(connection, select(calls.c.key).where(calls.c.import_id == number))
    for key in sorted({*held, *(key for key, some in later.items() if some[0].held_by == number)}):
        if key in own and own[key].held_by != number:
            continue
        if key in later:
            plan.heirs[key] = later[key][0].import_id
        else:
            plan.removed.append(key)
    for key, change in own.items():
        parts = set(change.parts.split())
        for each in later.get(key, ()):
            parts -= set(each.parts.split())
        if key in later and NEW_WORDS in change.parts.split():  # a later import may have brought those very words
            parts &= {"campaign"}
        if parts:
            plan.restored[key] = change._replace(parts=" ".join(parts))
    return plan


def _summary(connection: Connection, plan: _Plan) -> Undoing:
    at_stake = []
    reviewed = select(reviews.c.key, calls.c.call_id, reviews.c.reviewer).join_from(
        reviews, calls, calls.c.key == reviews.c.key
    )
    removed = set(plan.removed)
    for row in connection.execute(reviewed.where(calls.c.import_id == plan.made.import_id).distinct()):
        if row.key in removed:
            at_stake.append(ReviewAtStake(*row))
    for key, judgement in read_draws(connection, calls.c.import_id == plan.made.import_id):
        if judgement and key in removed:
            call_id = connection.execute(select(calls.c.call_id).where(calls.c.key == key)).scalar_one()
            if (judged := ReviewAtStake(key, call_id, judgement.reviewer)) not in at_stake:
                at_stake.append(judged)
    at_stake.sort(key=lambda each: (each.key, each.reviewer or ""))
    return Undoing(plan.made.import_id, len(removed), len(plan.restored), len(plan.heirs), at_stake)


def _carry_out(write: Write, plan: _Plan) -> None:
    run, number = write.connection.execute, plan.made.import_id
    undone = set(run(select(imports.c.import_id).where(imports.c.undo == UNDONE)).scalars())
    for restored in in_batches(plan.restored.values()):
        _restore(write, restored, undone)
    erasing.take_out(write, plan.removed)

    by_heir = defaultdict(list)
    for key, heir in plan.heirs.items():
        by_heir[heir].append(key)
    for heir, keys in by_heir.items():
        for some in in_batches(keys):
            run(update(calls).where(calls.c.key.in_(some), calls.c.import_id == number).values(import_id=heir))
            run(delete(changes).where(changes.c.key.in_(some), changes.c.import_id == heir))
            run(update(changes).where(changes.c.key.in_(some), changes.c.held_by == number).values(held_by=heir))
    # The calls that it only changed go back to the imports that had brought them.
    mine = changes.alias()
    for table, column in ((calls, calls.c.import_id), (changes, changes.c.held_by)):
        before = select(mine.c.held_by).where(mine.c.import_id == number, mine.c.key == table.c.key)
        run(update(table).where(column == number, before.exists()).values({column: before.scalar_subquery()}))
    run(delete(changes).where(changes.c.import_id == number))

    receipt = plan.made.receipt and encode_receipt(structs.replace(plan.made.receipt, skipped=[]))
    run(update(imports).where(imports.c.import_id == number).values(undo=UNDONE, receipt=receipt))
    write.note_removal()


def _restore(write: Write, some: list[Change], undone: set[int]) -> None:
    """Only the parts that the import changed go back, so that what people did since then stays."""
    stored = {record.key: record for record in read_records(write.connection, [change.key for change in some])}
    forwards, kept, amended = new_names(write.connection), [], []
    for change in some:
        for earlier in decode_earlier(change.versions or b""):
            earlier.campaign = forwards.get(earlier.campaign, earlier.campaign)
            if earlier.key == change.key:
                record, parts, old = stored[change.key], change.parts.split(), earlier.as_call()
                back = {name: getattr(old, name) for part in parts for name in PARTS.get(part, ())}
                kept.append(_as_before(record, earlier, parts))
                amended.append(structs.replace(record.as_call(), **back))
            elif earlier.import_id not in undone:  # a stub that the call took in
                kept.append(earlier)
                amended.append(earlier.as_call())
    again = regraded(write.state.read_settings(), kept, amended)
    replace_records(write, [(stored[record.key], record) for record in again if record.key in stored])
    insert_records(write, [record for record in again if record.key not in stored])


def _as_before(record: Record, earlier: Kept, parts: list[str]) -> Kept:
    kept = as_kept(record)
    if "turns" in parts:
        kept.swaps, kept.body = earlier.swaps, earlier.body
    identity = earlier.identity if NEW_WORDS in parts or "call_id" in parts else record.identity
    stamps = earlier.identity.stamps if "started_at" in parts else identity.stamps
    kept.identity = structs.replace(identity, stamps=stamps)
    return kept
