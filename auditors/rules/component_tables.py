"""The fitted tables that find an apology's components in wording that no rule lists."""

from importlib.resources import files

import msgspec

from auditors.rules.table import Table

COMPONENT_TABLES_FILE = files("auditors.rules") / "component_tables.json"


def load_component_tables() -> dict[str, Table]:
    """By the id of the component's rule."""
    return msgspec.json.decode(COMPONENT_TABLES_FILE.read_bytes(), type=dict[str, Table])
