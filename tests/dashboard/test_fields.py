"""Teams and other fields on the pages, and the agents in Settings."""

from datetime import UTC, datetime

import pytest

from auditors.call import Call, Turn
from tests.dashboard.cards import shown
from tests.dashboard.reading import BARE, CHART_PAGES, HOSTILE, add_calls, chart_rows, figures, links, words


def press(app, label):
    (button,) = (button for button in app.button if button.label == label)
    return button.click().run()


def box(widgets, label):
    (widget,) = (widget for widget in widgets if widget.label == label)
    return widget


def test_a_store_without_fields_shows_nothing_of_them(visit, store):
    add_calls(store, 3)
    app = visit("politeness")
    assert [picker.label for picker in app.multiselect] == ["Campaign"]
    assert not [chart for chart in app.get("vega_lite_chart") if "scores" in chart.proto.id]


def test_a_team_filters_and_splits_a_page_and_its_link_shows_the_same(visit, store):
    add_calls(store, 12, BARE, fields={"team": "Day", "site": "Hull"})
    add_calls(store, 12, fields={"team": "Night", "site": "Hull"})
    add_calls(store, 12, fields={"team": "Day", "site": "Leeds"})
    app = visit("politeness")
    app.menu_button(key="split_politeness_campaign").click("field:team").run()
    box(app.multiselect, "Site").select("Hull").run()
    for each in (app, visit("politeness", **app.query_params)):
        rows = chart_rows(each, "politeness_campaign")
        assert rows.groupby("group")["count"].sum().to_dict() == {"Day": 12, "Night": 12}
        assert figures(each)["Calls with a bare order"] == "50.0%"
        assert links(each)["24 calls"] == {"field": ["site:Hull"]}


def test_verdicts_against_a_score(visit, store):
    for count, says, csat in ((2, BARE, 1), (1, BARE, 4), (3, "Could you spell it, please?", 5)):
        add_calls(store, count, says, fields={"csat": csat})
    rows = chart_rows(visit("politeness"), "politeness_scores")
    assert dict(zip(rows["group"], rows["value"], strict=True)) == {"Some bare orders": 2, "No bare orders": 5}


@pytest.mark.parametrize("page", [*CHART_PAGES, "calls", "coaching"])
def test_a_fields_name_and_value_stay_text(visit, store, page):
    add_calls(store, 12, BARE, fields={"![x](a.png) **b**": HOSTILE[:90], "team": "**b**"})
    add_calls(store, 1)
    app = visit(page, field=["team:**b**", f"![x](a.png) **b**:{HOSTILE[:90]}"])
    assert not [sign for sign in ("![x]", "**b**") if sign in words(app)]


def test_a_link_counts_the_same_days_in_another_time_zone(visit, store, monkeypatch):
    for hour in (2, 20):
        add_calls(store, 10, BARE, datetime(2026, 3, 10, hour, tzinfo=UTC))
    monkeypatch.setattr("dashboard.components.address.viewer_zone", lambda: "Asia/Tokyo")
    link = links(visit("politeness"))["20 calls"]
    monkeypatch.setattr("dashboard.components.address.viewer_zone", lambda: "Europe/London")
    assert chart_rows(visit("politeness", **link), "bald_time")["count"].tolist() == [10, 10]


def test_agents_are_renamed_merged_and_parted_in_settings(visit, store):
    for agent in ("ag_1", "ag_2"):
        add_calls(store, 2, agent=agent)
    app = visit("settings", tab="Agents")
    box(app.text_input, "New name").set_value("Ida")
    press(app, "Rename")
    box(app.text_input, "Team").set_value("Day")
    press(app, "Save")
    box(app.selectbox, "Agent").select("ag_2").run()
    assert box(app.text_input, "Team").value == ""
    box(app.selectbox, "Merge into").select("Ida")
    press(app, "Merge")
    expected = {"Agent": "Ida", "Also known as": "ag_1, ag_2", "Team": "Day", "Calls": 4}
    assert app.dataframe[0].value.to_dict("records") == [expected]
    box(app.selectbox, "Undo a rename or merge").select("ag_2")
    press(app, "Separate")
    assert app.dataframe[0].value[["Agent", "Team", "Calls"]].to_numpy().tolist() == [
        ["ag_2", "", 2],
        ["Ida", "Day", 2],
    ]


def test_a_roster_is_shown_before_it_is_added(visit, store):
    add_calls(store, 2, agent="ag_1")
    app = visit("settings", tab="Agents")
    app.file_uploader[0].set_value(("roster.csv", b"agent,name,team\nag_1,Ida,Day\n,Tom,Day\n", "text/csv")).run()
    assert "**1 agent**, and gives: names, team" in words(app)
    assert (app.text[0].value, store.roster().entries) == ("Row 3 has no agent.", [])
    press(app, "Add this roster")
    assert store.card(1).agent == "Ida"
    app.file_uploader[0].set_value(("roster.csv", b"who,team\nIda,Day\n", "text/csv")).run()
    assert "no column is headed agent" in " ".join(each.value for each in (*app.text, *app.error))


def test_a_call_that_was_handed_over_names_each_speaker_as_the_roster_does(visit, store):
    turns = (
        Turn("agent", "Give me your number.", name="Ava bot"),
        Turn("callee", "No."),
        Turn("agent", "Spell your surname.", name="ag_1"),
    )
    store.save(Call(turns, "shared", agent="Ava bot", fields={"csat": "2"}))
    store.rename_agents(["ag_1"], "Ida")
    card = shown(visit("calls", call="1"))
    assert "Agents: Ava bot, Ida" in card and "CSAT: 2" in card and "ag_1" not in card
    for agent, said in (("Ida", "Spell your surname."), ("Ava bot", "Give me your number.")):
        assert f"{agent}: {said}" in shown(visit("calls", agent=agent, having="bald"))
    assert "handed over" in shown(visit("team"))
    store.save(Call(turns[:2], "alone", agent="Ava bot", campaign="Renewals"))
    assert "handed over" not in shown(visit("team", campaign="Renewals"))
