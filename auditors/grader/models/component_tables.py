"""The fitted tables that find an apology's components in wording that no rule lists."""

from importlib.resources import files

import msgspec

from auditors.grader.models.table import WordWeights

COMPONENT_TABLES_FILE = files("auditors.grader.models") / "component_tables.json"


def load_component_tables() -> dict[str, WordWeights]:
    """By the id of the component's rule."""
    return msgspec.json.decode(COMPONENT_TABLES_FILE.read_bytes(), type=dict[str, WordWeights])
