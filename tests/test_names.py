"""The names that programs import."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

import pytest

import auditors

ROOT = Path(__file__).parent.parent
PACKAGES = [
    ".".join(path.parent.relative_to(ROOT).parts)
    for top in ("auditors", "dashboard", "sample_calls", "training")
    for path in sorted((ROOT / top).rglob("__init__.py"))
]

# What the manual of release 0.1.0 shows or mentions, by the module that it is imported from.
RELEASED = {
    "auditors": """AuditorsError Call Card Columns Dataset Filters ReadOptions Settings SkippedInput Store Turn Upload
        analyze check_calls compare craft estimates export_calls grade import_calls overview ranking read regrade
        report_html to_dataframe weigh write_cards""",
    "auditors.analytics.recurring": "recurring",
    "auditors.coaching.drafts": "grade_reply grade_script",
    "auditors.coaching.fixes": "fixes_for",
    "auditors.coaching.goals": "goal_from",
    "auditors.coaching.rewrite": "rewrite",
    "auditors.grader": "Grader",
    "auditors.settings": "Settings",
    "auditors.store": "Store import_calls preview_regrade regrade",
}


def test_every_public_name_loads():
    assert [getattr(auditors, name).__name__ for name in auditors.__all__] == auditors.__all__
    assert not hasattr(auditors, "absent")


@pytest.mark.parametrize("home", RELEASED)
def test_a_released_name_is_defined_where_it_was_shown_and_is_offered_by_the_package(home):
    for name in RELEASED[home].split():
        found = getattr(import_module(home), name)
        assert f"{found.__module__}.".startswith(f"{home}.")
        assert getattr(auditors, name) is found


@pytest.mark.parametrize("name", PACKAGES)
def test_no_name_is_both_a_module_and_something_else(name):
    package = import_module(name)
    defined = {name for name, value in vars(package).items() if not isinstance(value, ModuleType)}
    modules = {module.name for module in iter_modules(package.__path__)}
    assert modules & defined.union(getattr(package, "__all__", ())) == set()
