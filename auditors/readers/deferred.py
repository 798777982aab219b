"""The readers that our own format does not need, each imported at its first use.

Importing them takes 50 ms, a sixth of the time in which the command grades one call.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditors.readers.json import any_shape
    from auditors.readers.tables import cutting as tables
    from auditors.readers.tables import grids
    from auditors.readers.transcripts import cutting as transcripts
else:
    _MODULES = {
        "any_shape": "json.any_shape",
        "grids": "tables.grids",
        "tables": "tables.cutting",
        "transcripts": "transcripts.cutting",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(name)
        return globals().setdefault(name, import_module(f"auditors.readers.{_MODULES[name]}"))


__all__ = ["any_shape", "grids", "tables", "transcripts"]
