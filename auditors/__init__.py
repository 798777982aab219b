"""Grades how phone agents ask for things and answer complaints.

Each name here is loaded when it is first used, so that grading one call pays for neither pandas nor the database.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditors.analytics import Dataset, Filters, compare, estimates
    from auditors.analytics.gate import check_calls
    from auditors.analytics.overview import overview
    from auditors.analytics.ranking import ranking
    from auditors.api import SkippedInput, analyze, grade, read, weigh
    from auditors.call import Call, Turn
    from auditors.card import Card
    from auditors.coaching.goals import craft
    from auditors.errors import AuditorsError
    from auditors.output.exports import write_cards
    from auditors.output.exports.stored import export_calls
    from auditors.output.exports.table import to_dataframe
    from auditors.output.report import report_html
    from auditors.readers import Columns, ReadOptions, Upload
    from auditors.settings import Settings
    from auditors.store import Store, import_calls, regrade
else:
    _NAMES_BY_MODULE = {
        "analytics": ("Dataset", "Filters", "compare", "estimates", "overview", "ranking"),
        "api": ("SkippedInput", "analyze", "grade", "read", "weigh"),
        "call": ("Call", "Turn"),
        "card": ("Card",),
        "analytics.gate": ("check_calls",),
        "coaching.goals": ("craft",),
        "errors": ("AuditorsError",),
        "output.exports": ("write_cards",),
        "output.exports.stored": ("export_calls",),
        "output.exports.table": ("to_dataframe",),
        "readers": ("Columns", "ReadOptions", "Upload"),
        "output.report": ("report_html",),
        "settings": ("Settings",),
        "store": ("Store", "import_calls", "regrade"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"auditors.{module}"), name))
        raise AttributeError(f"module 'auditors' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AuditorsError",
    "Call",
    "Card",
    "Columns",
    "Dataset",
    "Filters",
    "ReadOptions",
    "Settings",
    "SkippedInput",
    "Store",
    "Turn",
    "Upload",
    "analyze",
    "check_calls",
    "compare",
    "craft",
    "estimates",
    "export_calls",
    "grade",
    "import_calls",
    "overview",
    "ranking",
    "read",
    "regrade",
    "report_html",
    "to_dataframe",
    "weigh",
    "write_cards",
]
