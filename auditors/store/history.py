"""The list of past imports, and what each would need to be undone."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec import Struct, msgpack, structs
from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from auditors.errors import StoreError
from auditors.grader.version import rules_version
from auditors.store.database import Database, State, Write, in_batches, read_state, storable
from auditors.store.receipts import Receipt, decode_receipt, encode_receipt, masked
from auditors.store.records import Kept, as_kept, decode_body, regraded
from auditors.store.schema import calls, changes, forwards, imports
from auditors.text.masking import mask_name

UNDOABLE_IMPORTS = 50

# The values of `imports.undo`, which is null where there is nothing to undo.
OPEN, UNDONE = "open", "undone"

_RECEIPTS = select(imports.c.import_id, imports.c.receipt).where(imports.c.receipt.is_not(None))

decode_earlier = msgpack.Decoder(list[Kept]).decode


class Import(Struct, frozen=True):
    """A person's import, or a day's automatic imports from one source."""

    import_id: int
    imported_at: datetime
    calls: int  # those that it brought and that are still stored
    source: str  # the file of the first of them
    first_key: int | None
    by: str | None  # this and the receipt are None for an import that 0.1.0 made
    automatic: bool
    receipt: Receipt | None
    can_undo: bool  # unless a later import has to be undone first
    undone: bool


class Maker(NamedTuple):
    """Who or what makes an import."""

    by: str
    automatic: bool


class Changed(NamedTuple):
    """The parts of a call that an import changed, and the call as it was, with any others that it took in."""

    parts: Collection[str] = ()
    earlier: Sequence[Kept] = ()


class Change(NamedTuple):
    """A row of `schema.changes`."""

    import_id: int
    key: int
    held_by: int
    parts: str = ""
    versions: bytes | None = None
    rules: str | None = None


def list_imports(connection: Connection, most: int | None) -> list[Import]:
    """Newest first. Of an automatic source's, only the latest."""
    latest = select(func.max(imports.c.import_id)).where(imports.c.automatic).group_by(imports.c.made_by)
    return _read_imports(connection, ~imports.c.automatic | imports.c.import_id.in_(latest), most)


def find_import(connection: Connection, import_id: int) -> Import | None:
    return next(iter(_read_imports(connection, imports.c.import_id == import_id, 1)), None)


def _read_imports(connection: Connection, listed: ColumnElement[bool], most: int | None) -> list[Import]:
    own = calls.c.import_id == imports.c.import_id
    size, first = (select(figure).where(own).scalar_subquery() for figure in (func.count(), func.min(calls.c.key)))
    query = select(imports, size.label("size"), first.label("first")).where(listed)
    rows = connection.execute(query.order_by(imports.c.import_id.desc()).limit(most)).all()
    sources = {}
    for some in in_batches(row.first for row in rows if row.first):
        bodies = connection.execute(select(calls.c.key, calls.c.body).where(calls.c.key.in_(some)))
        sources.update({key: decode_body(body).source for key, body in bodies})
    return [
        Import(
            import_id=row.import_id,
            imported_at=row.imported_at,
            calls=row.size,
            source=sources.get(row.first, ""),
            first_key=row.first,
            by=row.made_by,
            automatic=row.automatic,
            receipt=decode_receipt(row.receipt) if row.receipt else None,
            can_undo=row.undo == OPEN,
            undone=row.undo == UNDONE,
        )
        for row in rows
    ]


def number_for(write: Write, maker: Maker, begun: int | None) -> int:
    """The import that a transaction belongs to. A source keeps one for a day, or until a person imports."""
    run = write.connection.execute
    if maker.automatic:
        today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        last_by_hand = run(select(func.max(imports.c.import_id)).where(~imports.c.automatic)).scalar() or 0
        same = (
            imports.c.import_id > last_by_hand,
            imports.c.made_by == storable(maker.by),
            imports.c.imported_at >= today,
        )
        return run(select(func.max(imports.c.import_id)).where(*same)).scalar() or write.state.next_import
    if begun is None:
        return write.state.next_import
    row = run(select(imports.c.undo, imports.c.automatic).where(imports.c.import_id == begun)).first()
    if row is None or row.undo == UNDONE or row.automatic:
        raise StoreError("This import was undone while it ran, or a backup was restored. Run it again.")
    return begun


def note_import(write: Write, import_id: int, maker: Maker, news: Receipt, changed: bool) -> None:
    """Add to the import's receipt. From its first change on, a person's import can be undone."""
    run, this = write.connection.execute, imports.c.import_id == import_id
    row = run(select(imports.c.receipt, imports.c.undo).where(this)).first()
    if row is None:
        made = {"made_by": storable(maker.by), "automatic": maker.automatic, "rules": _rules(write.state)}
        run(insert(imports).values(import_id=import_id, imported_at=datetime.now(UTC), **made))
        write.set_state(next_import=max(write.state.next_import, import_id + 1))
    so_far = decode_receipt(row.receipt) if row and row.receipt else Receipt(import_id=import_id)
    run(update(imports).where(this).values(receipt=encode_receipt(so_far + masked(news))))
    if changed and not maker.automatic and not (row and row.undo):
        run(update(imports).where(this).values(undo=OPEN))
        if too_old := undoable(write.connection)[:-UNDOABLE_IMPORTS]:
            run(update(imports).where(imports.c.import_id.in_(too_old)).values(undo=None))
            run(delete(changes).where(changes.c.import_id <= too_old[-1]))


def undoable(connection: Connection) -> list[int]:
    """Oldest first."""
    return list(connection.scalars(select(imports.c.import_id).where(imports.c.undo == OPEN).order_by("import_id")))


def note_changes(
    write: Write, import_id: int, maker: Maker, held_by: dict[int, int], changed: dict[int, Changed]
) -> bool:
    """Keep what undoing needs of the stored calls that an import met: `held_by` gives the import that brought each.

    Of a call that it left as it was, and of all that an automatic import meets, it is only noted that this import
    brought it too, and only where undoing another could take it away. Returns whether anything was noted.
    """
    run, open_imports = write.connection.execute, set(undoable(write.connection)) - {import_id}
    if not (open_imports or changed):
        return False
    rules, noted = _rules(write.state), False
    for some in in_batches(held_by):
        known = [Change(*row) for row in run(select(changes).where(changes.c.key.in_(some)))]
        at_stake = {each.key for each in known if each.parts and each.import_id in open_imports}
        own = {each.key: each for each in known if each.import_id == import_id}
        rows = []
        for key in some:
            parts, earlier = changed.get(key, Changed())
            if held_by[key] == import_id and key not in own:  # it added the call, which needs no more to be undone
                earlier = [each for each in earlier if each.key != key]
                parts = parts if earlier else ()
            if (parts and not maker.automatic) or held_by[key] in open_imports or key in at_stake:
                before = own.get(key) or Change(import_id, key, held_by[key])
                rows.append(_extended(before, parts, () if maker.automatic else earlier, rules))
        if rows := [row for row in rows if row != own.get(row.key)]:
            again = [row.key for row in rows if row.key in own]
            run(delete(changes).where(changes.c.import_id == import_id, changes.c.key.in_(again)))
            write.database.insert_rows(write.connection, changes, list(map(tuple, rows)))
            noted = True
    return noted


def _extended(change: Change, parts: Collection[str], earlier: Sequence[Kept], rules: str) -> Change:
    """Of each call, the first version that the import met is the one to go back to."""
    kept = decode_earlier(change.versions) if change.versions else []
    kept += [each for each in earlier if all(each.key != other.key for other in kept)]
    change = change._replace(parts=" ".join(sorted({*change.parts.split(), *parts})))
    return change._replace(versions=msgpack.encode(kept), rules=change.rules or rules) if kept else change


def forget_calls(write: Write, keys: Sequence[int]) -> None:
    """Drop what the history holds of calls that are about to be removed: earlier versions, and their files' names."""
    run = write.connection.execute
    receipts = {number: decode_receipt(data) for number, data in run(_RECEIPTS)}
    receipts = {number: receipt for number, receipt in receipts.items() if receipt.skipped}
    files: set[str] = set()
    for some in in_batches(keys):
        earlier = run(delete(changes).where(changes.c.key.in_(some)).returning(changes.c.versions)).scalars().all()
        if receipts:
            bodies = [each.body for data in earlier if data for each in decode_earlier(data)]
            bodies += run(select(calls.c.body).where(calls.c.key.in_(some))).scalars()
            files.update(decode_body(body).source for body in bodies)
    for number, receipt in receipts.items():
        left = [each for each in receipt.skipped if each.source.rpartition("/")[2].removesuffix(".gz") not in files]
        if left != receipt.skipped:
            data = encode_receipt(structs.replace(receipt, skipped=left))
            run(update(imports).where(imports.c.import_id == number).values(receipt=data))


def drop_empty_imports(write: Write) -> None:
    """A person's import stays listed, or `undo` would take back the one before it instead."""
    number = imports.c.import_id
    write.connection.execute(
        delete(imports).where(
            imports.c.automatic | imports.c.made_by.is_(None),
            ~exists().where(calls.c.import_id == number),
            number.not_in(select(changes.c.import_id).union(select(changes.c.held_by))),
        )
    )


def mask_again(database: Database) -> None:
    """Bring earlier versions of calls, receipts and former campaign names up to today's masking."""
    while True:
        with database.reading() as connection:
            if not any(_masked_by_other_rules(connection, _rules(read_state(connection)))):
                return
        with database.writing() as write:
            write.state.refuse_newer_rules()
            run, rules, settings = write.connection.execute, _rules(write.state), write.state.read_settings()
            versions, receipts, names = _masked_by_other_rules(write.connection, rules)
            hid_more = bool(names)
            decoded = [decode_earlier(each.versions or b"") for each in versions]
            again = iter(regraded(settings, [kept for some in decoded for kept in some]))
            for change, before in zip(versions, decoded, strict=True):
                data = msgpack.encode([as_kept(next(again)) for _ in before])
                this = (changes.c.import_id == change.import_id) & (changes.c.key == change.key)
                run(update(changes).where(this).values(versions=data, rules=rules))
                hid_more |= data != change.versions
            for number, stored in receipts:
                data = encode_receipt(masked(decode_receipt(stored)))
                run(update(imports).where(imports.c.import_id == number).values(receipt=data, rules=rules))
                hid_more |= data != stored
            for old, new in names:
                run(update(forwards).where(forwards.c.old == old).values(old=mask_name(old), new=mask_name(new)))
            if hid_more:
                write.note_removal()


def _masked_by_other_rules(connection: Connection, rules: str) -> tuple[list[Change], Sequence[Any], list[Any]]:
    """The next batch of earlier versions, of receipts, and of former campaign names."""
    run = connection.execute
    return (
        [
            Change(*row)
            for row in run(select(changes).where(changes.c.rules.is_not(None), changes.c.rules != rules).limit(500))
        ],
        run(_RECEIPTS.where(imports.c.rules != rules).limit(500)).all(),
        [row for row in run(select(forwards)) if tuple(map(mask_name, row)) != tuple(row)],
    )


def _rules(state: State) -> str:
    return rules_version(state.read_settings(), None)
