"""Each module `format_N` has an `upgrade(op)`, which takes a store from the format before it to N."""

from importlib import import_module

from sqlalchemy import Connection


def upgrade(connection: Connection, found: int, wanted: int) -> None:
    """Run the migrations between two formats, inside the connection's transaction."""
    from alembic import migration, operations  # slow to load, and seldom needed

    op = operations.Operations(migration.MigrationContext.configure(connection))
    for number in range(found + 1, wanted + 1):
        import_module(f"{__name__}.format_{number}").upgrade(op)
