"""A backup is one SQLite file, whichever database it was made from, and restores into either."""

import os
from contextlib import closing
from pathlib import Path

from msgspec import structs
from sqlalchemy import Connection, delete, func, literal, select

from auditors.errors import StoreError
from auditors.labels import counted
from auditors.running.batch import Progress
from auditors.running.private_files import draft_folder
from auditors.store import activity, schema
from auditors.store.database import DamagedStore, Database, Write, in_batches, read_state
from auditors.store.records import decode_body
from auditors.store.rows import read_layouts, read_records
from auditors.store.sqlite import SqliteDatabase


def back_up(database: Database, path: Path, progress: Progress | None) -> int:
    """The file appears only once it is whole and has been read back. Returns the number of calls in it."""
    database.check()
    try:
        _refuse_to_overwrite(database, path)
        with draft_folder(path.parent) as folder:
            file = folder / "backup"
            file.touch(mode=0o600)
            with closing(SqliteDatabase(file, database.location)) as copy:
                if isinstance(database, SqliteDatabase):
                    database.copy_to(file)
                else:
                    copy.upgrade()
                    with database.reading() as source, copy.writing() as write:
                        _replace_contents(source, write, progress)
                count = _verified_count(copy)
            with file.open("r+b") as written:
                os.fsync(written.fileno())
            file.replace(path)
    except OSError as error:
        raise StoreError(f"The backup cannot be written to {path}: {error.strerror}.") from None
    except DamagedStore as error:
        raise DamagedStore(f"No backup was made, and any earlier one at {path} was left as it is. {error}") from None
    if progress:
        progress(count, count)
    return count


def _verified_count(copy: SqliteDatabase) -> int:
    """Read everything that a restore, and the pages after it, will read."""
    copy.check()
    with copy.reading() as connection:
        read_state(connection).read_settings()
        sizes = {number: layout.dtype().itemsize for number, layout in read_layouts(connection).items()}
        keys = copy.numbers_from(connection, select(schema.calls.c.key))
        whole = 0
        for some in in_batches(keys):
            for record in read_records(connection, some):
                body = decode_body(record.body)
                whole += len(body.speakers) == len(body.texts) and len(record.numbers) == sizes.get(record.layout)
        if not whole == len(keys) == count_calls(connection):
            raise copy.damaged()
    return whole


def restore(database: Database, path: Path, progress: Progress | None) -> int:
    """Replace everything in one transaction, so that readers see the old store or the new one."""
    database.check()
    with closing(_open_backup(path)) as backup:
        try:
            backup.check()
        except DamagedStore:
            raise StoreError(f"{path} is damaged, or is no backup. The store was left as it is.") from None
        with backup.reading() as source:
            found = backup.format_in_use(source)
        if found is None:
            raise StoreError(f"{path} is no backup. The store was left as it is.")
        current = backup if found == schema.FORMAT else backup.upgraded_copy()
        with closing(current), current.reading() as source, database.writing() as write:
            count = _replace_contents(source, write, progress)
            write.note_removal()
            activity.record(write, "restored", counted(count))
    return count


def count_calls(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(schema.facts)).scalar_one()


def _open_backup(path: Path) -> SqliteDatabase:
    if not path.is_file():
        raise StoreError(f"There is no backup file at {path}.")
    return SqliteDatabase(path, str(path), "ro")


def _refuse_to_overwrite(database: Database, path: Path) -> None:
    """Only an earlier backup may be written over, and never by that of an empty store, whose name may be a slip."""
    if path.is_dir():
        raise StoreError(f"{path} is a folder. Name the file that the backup should be.")
    if isinstance(database, SqliteDatabase) and path.resolve().parent == database.file.parent:
        raise StoreError("A backup belongs outside the store's own folder.")
    if path.exists() and path.stat().st_size:
        try:
            with closing(_open_backup(path)) as earlier, earlier.reading() as connection:
                held = count_calls(connection) if earlier.format_in_use(connection) else 0
        except StoreError:
            raise StoreError(f"{path} exists and is no backup of ours, so it was left as it is.") from None
        with database.reading() as connection:
            if held and not count_calls(connection):
                raise StoreError(
                    f"The store at {database.location} is empty, so {path}, which holds calls, was left as it is."
                )


def _replace_contents(source: Connection, write: Write, progress: Progress | None) -> int:
    theirs, ours = read_state(source), write.state
    # No counter may go back: caches and links made before now must not match what comes after.
    counters = {name: max(getattr(ours, name), getattr(theirs, name)) for name in ("next_key", "next_import")}
    generation = max(ours.generation, theirs.generation + 1)
    own = {"generation": generation, "removed_at": ours.removed_at, "scrubbed_at": ours.scrubbed_at, **counters}
    # A restore must not lift the retention period, or drop entries from the activity log.
    retention = {"retention_days": ours.retention_days or theirs.retention_days, "retention_applied_on": None}
    write.set_state(**structs.asdict(theirs) | own | retention)
    activity.unite(source, write)

    write.database.clear_index(write.connection)
    done, total = 0, count_calls(source)
    for table in (table for table in schema.metadata.sorted_tables if table not in (schema.state, schema.activity)):
        write.connection.execute(delete(table))
        columns = [literal(generation) if column is schema.facts.c.generation else column for column in table.c]
        in_order = select(*columns).order_by(*table.primary_key).execution_options(yield_per=2000)
        for rows in source.execute(in_order).partitions():
            write.database.insert_rows(write.connection, table, list(map(tuple, rows)))
            if table is schema.calls:
                words = [(row.key, decode_body(row.body).indexed_words()) for row in rows]
                write.database.index(write.connection, words)
                done += len(rows)
                if progress:
                    progress(done, total)
    return total
