"""Invented calls for the chart pages' tests, and ways to read what a page shows."""

import json
from datetime import UTC, datetime
from urllib.parse import parse_qs

import pyarrow as pa

from auditors.analytics import Dataset, Filters
from auditors.readers import Upload
from auditors.store import import_calls
from tests.scripted_calls import plain

CHART_PAGES = ["overview", "conduct", "politeness", "apologies", "weight", "compare"]
BARE, POLITE = "Spell your surname.", "Could you spell your surname, please?"
NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
HOSTILE = "![x](http://outside.invalid/a.png) <img src=http://outside.invalid/b.png> **b** :red[c] $d$"


def add_calls(store, count, says=POLITE, started_at=NOON, **details):
    """Import `count` calls in which the agent `says` one thing."""
    first, when = store.count(), started_at and started_at.isoformat()
    calls = [
        plain([("agent", says), ("callee", "It is Okafor.")], f"call-{number}", campaign="Renewals", started_at=when)
        | details
        for number in range(first, first + count)
    ]
    assert import_calls(store, Upload("calls.json", json.dumps(calls).encode())).added == count


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def links(app):
    """The parameters of each link on the page itself, by its label."""
    return {link.proto.label: parse_qs(link.proto.query_string, True) for link in app.main.get("page_link")}


def calls_behind(store, params):
    filters, problems = Filters.from_params(params)
    assert not problems
    return len(Dataset(store).select(filters))


def chart_rows(app, key):
    """The rows that the browser is sent for one chart."""
    (chart,) = (chart for chart in app.get("vega_lite_chart") if chart.proto.id.endswith(f"-chart_{key}"))
    return pa.ipc.open_stream(chart.proto.datasets[0].data.data).read_pandas()


def words(app):
    """All the Markdown on the page: wherever users' text must not be."""
    kinds = ("markdown", "caption", "info", "warning", "error", "header", "subheader", "title")
    labelled = ("page_link", "metric", "button", "menu_button", "selectbox", "multiselect")
    return "\n".join(
        [element.value for kind in kinds for element in app.get(kind)]
        + [element.proto.label for kind in labelled for element in app.get(kind)]
    )
