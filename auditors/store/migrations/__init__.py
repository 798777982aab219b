"""Brings a store's tables up to the current format."""

import threading
from pathlib import Path

from sqlalchemy import Connection

_one_at_a_time = threading.Lock()  # Alembic keeps its context in module globals


def upgrade(connection: Connection) -> None:
    """Run the missing migrations inside the connection's transaction."""
    from alembic import command, config  # slow to load, and seldom needed

    setup = config.Config(attributes={"connection": connection})
    setup.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _one_at_a_time:
        command.upgrade(setup, "head")
