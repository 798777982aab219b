"""Alembic's entry script. It is run by `upgrade`, never imported."""

from alembic import context

from auditors.store.schema import FORMAT_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=FORMAT_TABLE)
context.run_migrations()
