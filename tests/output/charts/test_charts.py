import json
import re
from xml.etree import ElementTree

import pytest

from auditors import analytics, labels
from auditors.analytics import Filters
from auditors.output import charts
from tests.analytics.invented import dataset, invented_facts
from tests.output.charts.drawing import svg

NAMES = ["<img src=x onerror=alert(1)>", "constructor", "\"] + '\\", "2024", "=1+1"]
FACTS = invented_facts(600, gaps=0.03)
CALLS = dataset(FACTS.assign(campaign=FACTS["campaign"].cat.rename_categories(NAMES))).select()

TABLES = {
    "bars": lambda calls: analytics.tally(calls, "strategies"),
    "stacks": lambda calls: analytics.tally(calls, "apology", "campaign"),
    "stacks over time": lambda calls: analytics.tally(calls, "politeness", "time"),
    "grid": lambda calls: analytics.tally(calls, "forms", "campaign"),
    "grid over time": lambda calls: analytics.tally(calls, "components", "time"),
    "trend": lambda calls: analytics.series(calls, "bald"),
    "weight trend": lambda calls: analytics.series(calls, "weight"),
    "intervals": lambda calls: analytics.series(calls, "weight", "campaign"),
    "trends": lambda calls: analytics.trends(calls, "bald"),
    "weight trends": lambda calls: analytics.trends(calls, "weight"),
    "ranking": analytics.ranking,
    "outcomes": analytics.outcomes,
    "histogram": analytics.weight_distribution,
    "drivers": analytics.weight_drivers,
    "grid of drivers": lambda calls: analytics.weight_drivers(calls, "campaign"),
}


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture).iterfind(".//{*}text")]


@pytest.mark.parametrize("shares", [True, False])
@pytest.mark.parametrize("kind", TABLES)
def test_every_chart_is_valid_and_a_click_gives_a_drill(kind, shares):
    spec = charts.chart(TABLES[kind](CALLS), shares=shares).to_dict(validate=True)
    (selection,) = [param for layer in spec["layer"] for param in layer.get("params", ())]
    assert (selection["name"], selection["select"]["fields"]) == (charts.PICK, ["drill"])
    (rows,) = spec["datasets"].values()
    assert all((charts.picked({charts.PICK: [row]}) is None) == (row["count"] == 0) for row in rows)
    first = next(row for row in rows if row["count"])
    assert len(CALLS.data.select(Filters().narrowed(charts.picked({charts.PICK: [first]})))) == first["count"]
    tooltips = [line for layer in spec["layer"] for line in layer.get("encoding", {}).get("tooltip", ())]
    shown = {str(text) for line in tooltips for text in (line["title"], *(row[line["field"]] for row in rows))}
    assert not [text for text in shown if text in labels.LABELS or re.search(r"[a-z][_.][a-z]", text)]
    json.dumps(spec, allow_nan=False)


@pytest.mark.parametrize("kind", ["stacks", "grid", "intervals", "trends"])
def test_names_are_drawn_as_text(kind):
    assert set(NAMES) <= set(texts(svg(TABLES[kind](CALLS), 800)))


@pytest.mark.parametrize("kind", TABLES)
def test_one_call_can_be_drawn(kind):
    facts = invented_facts(50).query("REGRET").head(1)
    assert len(texts(svg(TABLES[kind](dataset(facts).select()), 500))) >= 3


def test_a_verdict_has_its_colour_and_its_symbol():
    picture = svg(analytics.tally(CALLS, "politeness", "campaign"), 800)
    for label in labels.POLITENESS.values():
        assert f"{label.symbol} {label.text}" in texts(picture)
        assert label.colour in picture


def test_weight_charts_draw_the_neutral_line():
    assert "Neutral 0.269" in texts(svg(analytics.weight_distribution(CALLS), 500))


def test_a_ranking_of_two_hundred_agents_stays_legible():
    table = analytics.ranking(dataset(invented_facts(5000, agents=200)).select())
    assert (len(table.rows), len(charts.chart(table).data)) == (200, 40)


def test_a_comparison_shows_both_sides():
    found = analytics.compare(CALLS, CALLS.data.select(Filters(campaigns="2024"))).differences["bald"]
    (rows,) = charts.comparison_chart(found).to_dict(validate=True)["datasets"].values()
    assert [(row["drill"], row["text"]) for row in rows] == [("A", found.a.text), ("B", found.b.text)]


def test_nothing_picked():
    assert charts.picked({}) is charts.picked({charts.PICK: {}}) is None


def test_a_tooltip_names_a_field_in_plain_words():
    calls = dataset(FACTS.assign(**{"field:customer_tier": FACTS["version"]})).select()
    spec = charts.chart(analytics.tally(calls, "politeness", "customer_tier")).to_dict()
    assert spec["layer"][0]["encoding"]["tooltip"][0]["title"] == "Customer tier"
