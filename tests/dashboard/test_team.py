from datetime import date, timedelta
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from auditors.analytics import CAUTION
from auditors.errors import describe_fault
from auditors.settings import Settings
from auditors.store.coaching_notes import CoachingNote
from dashboard.components import stores
from tests.dashboard.reading import BARE, HOSTILE, NOON, add_calls, calls_behind, figures, words

NOTE = CoachingNote(day=date(2026, 3, 5), text="Asking politely", measure="bald", dimension="agent", name="Bo")


@pytest.fixture
def calls(store):
    """As text, Ada's 9.7% would sort above Bo's 65.6%. Cy has three calls."""
    for agent, team, bare, polite in (("Ada", "North", 3, 28), ("Bo", "North", 21, 11), ("Cy", "South", 3, 0)):
        add_calls(store, bare, BARE, agent=agent, fields={"team": team})
        if polite:
            add_calls(store, polite, started_at=NOON - timedelta(7), agent=agent, fields={"team": team})


def markup(app):
    return "\n".join(element.proto.body for element in app.get("html"))


def table(app):
    (body,) = (element.proto.body for element in app.get("html") if 'class="scorecard"' in element.proto.body)
    return ElementTree.fromstring(body)


def text(element):
    return " ".join(element.itertext())


def rows(app):
    return {text(row[0]): row for row in table(app).iterfind(".//tbody[@class='rows']/tr")}


def target_of(element):
    return parse_qs(urlsplit(element.find("a").get("href")).query, True)


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def test_a_heading_sorts_by_number_through_the_url(visit, calls):
    app = visit("team")
    assert CAUTION in words(app)
    for expected in (["Bo", "Ada", "Cy"], ["Ada", "Bo", "Cy"]):
        app = visit("team", **target_of(table(app).find(".//thead/tr")[2]))
        assert list(rows(app)) == expected
    app.multiselect(key="filter_campaign").select("Renewals").run()
    assert (app.query_params["sort"], app.query_params["order"]) == ("bald", "up")
    assert list(rows(visit("team", sort="nonsense", order="x", by="gone", rows="-1"))) == ["Ada", "Bo", "Cy"]


def test_cells_say_who_misses_the_target_who_stands_out_and_who_has_too_few(visit, calls, store):
    assert "Target" not in text(table(visit("team")))
    store.save_settings(Settings(targets={"bald": 0.1}))
    assert [text(row[2]) for row in rows(visit("team")).values()] == [
        "9.7% 3 of 31 Better",
        "65.6% 21 of 32 Worse Misses the target",
        "100.0% 3 of 3 too few",
    ]


def test_every_figure_leads_to_the_calls_that_it_counts(visit):
    cells = [cell for row in list(rows(visit("team")).values())[:3] for cell in row[2:] if " of " in text(cell)]
    assert len(cells) > 15
    for cell in cells:
        count = int(text(cell).split()[1])
        assert calls_behind(stores.sample_store(), target_of(cell)) == count if count else cell.find("a") is None


def test_a_team_leads_to_its_agents_and_an_agent_to_their_view(visit, calls):
    app = visit("team")
    teams = rows(app.segmented_control(key="team_by").set_value("field:team").run())
    agents = rows(visit("team", **target_of(teams["North"][0])))
    assert list(agents) == ["Ada", "Bo"]
    app = visit("team", **target_of(agents["Bo"][0]))
    assert figures(app)["Calls with a bare order"] == "65.6%"
    assert "Everyone: 38.1%. **Worse than the others**" in words(app)
    assert f"“{BARE}”" in markup(app)
    assert "“Could you spell your surname, please?”" in markup(app)


def test_a_note_is_corrected_saved_and_removed(visit, calls, store):
    app = press(visit("team", agent="Bo"), "Save note")
    assert "Say what was done" in app.text[0].value
    next(box for box in app.text_input if box.label == "What was done").set_value(f"{HOSTILE} on 555-010-4477")
    press(app, "Save note")
    (note,) = store.coaching_notes()
    assert (note.dimension, note.name, note.text) == ("agent", "Bo", f"{HOSTILE} on ##########77")
    assert "outside.invalid" not in words(app)
    assert "<img" not in markup(app)
    assert [box.value for box in app.text_input] == [""]
    assert "#77" not in markup(visit("team", agent="Ada"))
    press(press(app, "Remove"), "Remove the note")
    assert not store.coaching_notes()


def test_a_note_follows_a_renamed_agent(visit, calls, store):
    store.add_coaching_note(NOTE)
    store.rename_agents(["Bo"], "Bo Lindqvist")
    assert "Agent Bo Lindqvist" in markup(visit("team", agent="Bo Lindqvist"))


def test_a_note_on_an_unknown_measure_leaves_its_agents_view_standing(visit, calls, store, monkeypatch):
    monkeypatch.setattr("dashboard.components.errors.describe_fault", describe_fault)
    store.add_coaching_note(replace(NOTE, measure="cheerfulness"))
    assert "Asking politely" in markup(visit("team", agent="Bo"))


def test_a_viewer_reads_notes_and_an_agent_sees_neither_them_nor_the_floor(visit, calls, store, sign_in_as):
    store.add_coaching_note(NOTE)
    sign_in_as("viewer")
    app = visit("team")
    assert NOTE.text in markup(app)
    assert not {"Save note", "Remove"} & {button.label for button in app.button}
    sign_in_as("agent", "Bo")
    app = visit("team")
    assert figures(app)["Calls with a bare order"] == "65.6%"
    shown = markup(app) + words(app) + "".join(chart.proto.spec for chart in app.get("vega_lite_chart"))
    assert not any(hidden in shown for hidden in (NOTE.text, "Everyone", "Ada"))


def test_two_managers_set_targets_without_undoing_each_other(visit, calls, store):
    first, second = (visit("settings", tab="Targets") for _ in range(2))
    first.number_input(key="target_bald").set_value(7.5)
    second.number_input(key="target_abusive").set_value(0.0)
    press(first, "Save targets")
    press(second, "Save targets")
    assert (store.settings().targets, store.stale_count()) == ({"bald": 0.075, "abusive": 0}, 0)
    assert "Target at most 7.5%: **missed**" in words(visit())
    assert second.number_input(key="target_bald").value == 7.5
    second.number_input(key="target_bald").set_value(None)
    press(second, "Save targets")
    assert store.settings().targets == {"abusive": 0}


def test_the_overview_gives_the_weight_in_words(visit):
    assert figures(visit())["Politeness weight"] == "Tactful"
