import pytest

from auditors.store import Store
from tests.browser.driving import params, settle
from tests.dashboard.reading import add_calls

expect = pytest.importorskip("playwright.sync_api").expect


def test_figures_are_whole_and_a_typed_note_is_not_left_without_asking(serve, new_page):
    with Store.open() as store:
        add_calls(store, 12, "Thank you kindly, sir. Could you perhaps spell it, please?", agent="Ida")
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(f"{serve()}/team?agent=Ida")
    weight = page.get_by_test_id("stMetricValue").filter(has_text="Deferential")
    assert weight.evaluate("box => [box, ...box.querySelectorAll('*')].every(e => e.scrollWidth <= e.clientWidth)")

    page.get_by_text("Add a note").click()
    page.get_by_label("What was done").fill("Half a thought")
    settle(page)
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("link", name="Everyone").click()
    assert (asked, params(page)) == (["Leave without saving what you typed?"], {"agent": ["Ida"]})
    page.get_by_role("button", name="Save note").click()
    expect(page.get_by_text("Agent Ida: Half a thought")).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Everyone").click()  # a question would be answered with no
    expect(page.get_by_role("region", name="Scorecard")).to_be_visible()
