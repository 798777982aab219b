"""The options that pick stored calls, for every command that reports on them."""

from datetime import datetime
from functools import partial, wraps
from typing import Any

import click

from auditors.analytics import Dataset, Filters, Selection
from auditors.analytics.dimensions import dimension_text
from auditors.cli.options import DAY, Callback
from auditors.cli.storing import empty_store_text, require_names
from auditors.errors import AuditorsError
from auditors.store import Store
from auditors.text.field_names import FIELD

_NAMES = ("campaigns", "agents", "versions", "fields", "timezone")


def _fields(ctx: click.Context, param: click.Parameter, choices: tuple[str, ...]) -> list[tuple[str, str]]:
    parts = [choice.partition("=") for choice in choices]
    if not all(field.strip() and equals for field, equals, _ in parts):
        raise click.BadParameter("write NAME=VALUE, as in team=Billing.")
    return [(field, value.strip()) for field, _, value in parts]


def filtering(callback: Callback) -> Callback:
    """Adds which calls to take, as `filters`."""

    @click.option("--campaign", "campaigns", multiple=True, metavar="NAME", help="Only this campaign. Repeatable.")
    @click.option("--agent", "agents", multiple=True, metavar="NAME", help="Only this agent. Repeatable.")
    @click.option("--prompt-version", "versions", multiple=True, metavar="NAME", help="Only this version. Repeatable.")
    @click.option(
        "--field", "fields", multiple=True, metavar="NAME=VALUE", callback=_fields, help="As team=Billing. Repeatable."
    )
    @click.option("--from", "start", type=DAY, metavar="YYYY-MM-DD", help="The first day.")
    @click.option("--to", "end", type=DAY, metavar="YYYY-MM-DD", help="The last day, all of which is kept.")
    @click.option("--time-zone", "timezone", default="UTC", metavar="NAME", help="The zone in which days begin (UTC).")
    @wraps(callback)
    def with_filters(start: datetime | None, end: datetime | None, **others: Any) -> Any:
        picked = {name: others.pop(name) for name in _NAMES}
        filters = Filters(start=start.date() if start else None, end=end.date() if end else None, **picked)
        return callback(filters=filters, **others)

    return with_filters


def matching(data: Dataset, filters: Filters) -> Selection:
    """The calls that pass. A misspelt name is refused, as it would otherwise look like one without calls."""
    for dimension, names in filters.picks().items():
        if dimension not in data.facts.fields:
            data.dimension(dimension.removeprefix(FIELD))
        shown = map(data.agent_name, names) if dimension == "agent" else names
        require_names(dimension_text(dimension), shown, partial(data.facts.names, dimension))
    return data.select(filters)


def selected(store: Store, filters: Filters) -> Selection:
    """Like `matching`, but an empty store or selection is an error."""
    if not (data := Dataset(store)):
        raise AuditorsError(empty_store_text(store))
    if not (calls := matching(data, filters)):
        raise AuditorsError("No stored call matches.")
    return calls
