"""Invented calls for the tests of Calls and Coaching, and ways to read their pages."""

import json
from html import unescape

from markupsafe import Markup

from auditors.readers import Upload
from auditors.store import import_calls
from tests.scripted_calls import plain

THREAT = "Pay by noon or we will have you arrested."
LAWYER = "You will be hearing from my lawyer."


def add_scripts(store, campaign="Renewals", **scripts):
    """Import each list of turns under its name as the id, and give the keys by id."""
    calls = [plain(turns, call_id, campaign=campaign) for call_id, turns in scripts.items()]
    assert import_calls(store, Upload("calls.json", json.dumps(calls).encode())).added == len(calls)
    return {call_id: int(store.keys_of([call_id])[0]) for call_id in scripts}


def markup(app):
    return "\n".join(element.proto.body for element in app.main.get("html"))


def shown(app):
    """The text of the page's HTML."""
    return Markup(markup(app)).striptags()


def listed(app):
    """The id in each row of the list."""
    rows = [element.proto.body for element in app.main.get("html") if 'class="call-row"' in element.proto.body]
    return [unescape(row.rpartition("<bdi>")[2].partition("</bdi>")[0]) for row in rows]


def param(app, name):
    value = app.query_params.get(name)
    return value[0] if isinstance(value, list) else value
