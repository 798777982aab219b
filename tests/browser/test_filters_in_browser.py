from datetime import UTC, datetime

from auditors.store import Store
from tests.browser.driving import open_from_menu, params, settle
from tests.dashboard.reading import BARE, add_calls


def test_a_roster_gives_teams_to_filter_by_and_enter_applies_a_typed_date(serve, page):
    with Store.open() as store:
        add_calls(store, 4, BARE, datetime(2026, 3, 2, tzinfo=UTC), agent="ag_1")
        add_calls(store, 3, BARE, agent="ag_1")
        add_calls(store, 5, agent="ag_2")
    page.goto(f"{serve()}/settings?tab=Agents")
    roster = {"name": "roster.csv", "mimeType": "text/csv", "buffer": b"agent;name;team\nag_1;Ida;Day\nag_2;Tom;Night"}
    page.locator("input[type=file]").set_input_files(roster)
    page.get_by_role("button", name="Add this roster").click()
    page.get_by_text("Saved 2 rows by agent.").wait_for()

    open_from_menu(page, "Politeness")
    page.get_by_role("combobox", name="Team").click()
    page.get_by_role("option", name="Day").click()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="7 calls", exact=True).wait_for()
    settle(page)

    page.get_by_role("button", name="All dates").click()
    page.get_by_role("spinbutton", name="year, First day").click()
    page.keyboard.type("20260305")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="3 calls", exact=True).wait_for()
    assert params(page) == {"field": ["team:Day"], "from": ["2026-03-05"], "tz": ["UTC"]}
