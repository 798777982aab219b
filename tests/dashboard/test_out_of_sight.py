"""What a team's calls and settings do not have is not offered."""

import pytest

from tests.dashboard.reading import NOON, add_calls, words


def offered(visit):
    compare, team = visit("compare"), visit("team")
    return {
        "pickers": [picker.label for picker in compare.multiselect] + [box.label for box in team.date_input],
        "sides": [option.content for option in compare.get("button_group")[0].proto.options],
        "tabs": [tab.label for tab in compare.tabs],
        "rows": bool(team.get("button_group")),
        "hint": "No call names its agent" in words(team),
    }


@pytest.mark.slow
def test_each_choice_appears_with_the_first_call_that_has_it(visit, store):
    for campaign in ("A", "B"):
        add_calls(store, 2, started_at=None, campaign=campaign)
    assert offered(visit) == {"pickers": ["Campaign"], "sides": ["Campaigns"], "tabs": [], "rows": False, "hint": True}
    add_calls(store, 1, started_at=NOON, agent="Ida", version="v1", outcome="paid")
    assert offered(visit) == {
        "pickers": ["Campaign", "Agent", "Version", "First day", "Last day", "Day"],
        "sides": ["Campaigns", "Agents", "Versions", "Periods"],
        "tabs": ["Side by side", "Outcomes"],
        "rows": True,
        "hint": False,
    }


def test_a_filter_from_a_link_can_be_seen_and_removed_though_no_call_has_it(visit, store):
    add_calls(store, 2, started_at=None)
    app = visit("politeness", version="v9", **{"from": "2026-01-01"})
    assert (app.multiselect(key="filter_version").value, len(app.date_input)) == (["v9"], 2)


def test_a_target_for_checks_waits_for_a_check(visit, store):
    assert "target_failed_check" in [box.key for box in visit("settings", tab="Targets").number_input]  # the samples'
    add_calls(store, 2)
    assert "target_failed_check" not in [box.key for box in visit("settings", tab="Targets").number_input]
