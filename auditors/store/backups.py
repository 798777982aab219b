"""A backup is one SQLite file, whichever database it was made from, and restores into either."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from msgspec import structs
from sqlalchemy import Connection, delete, func, literal, select

from auditors.errors import StoreError
from auditors.running.batch import Progress
from auditors.store import schema
from auditors.store.database import DamagedStore, Database, Write, read_state
from auditors.store.records import decode_body
from auditors.store.sqlite import SqliteDatabase


def back_up(database: Database, path: Path, progress: Progress | None) -> int:
    """The file appears whole or not at all. Returns the number of calls in it."""
    database.check()
    try:
        _refuse_to_overwrite(database, path)
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
            with closing(SqliteDatabase.in_folder(Path(folder))) as copy:
                if isinstance(database, SqliteDatabase):
                    database.copy_to(copy.file)
                else:
                    copy.upgrade()
                    with database.reading() as source, copy.writing() as write:
                        _replace_contents(source, write, progress)
                with copy.reading() as connection:
                    count = count_calls(connection)
            with copy.file.open("r+b") as written:
                os.fsync(written.fileno())
            copy.file.replace(path)
    except OSError as error:
        raise StoreError(f"The backup cannot be written to {path}: {error.strerror}.") from None
    if progress:
        progress(count, count)
    return count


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
            write.set_state(removed_at=write.state.generation)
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
    write.set_state(**structs.asdict(theirs) | own)

    write.database.clear_index(write.connection)
    done, total = 0, count_calls(source)
    for table in (table for table in schema.metadata.sorted_tables if table is not schema.state):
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
