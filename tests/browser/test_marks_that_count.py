import re

from auditors.store import Store
from tests.browser.driving import open_from_menu, settle
from tests.dashboard.reading import BARE, add_calls


def test_an_empty_cell_leads_nowhere_and_the_directives_bar_to_the_calls_with_one(serve, page):
    with Store.open() as store:
        add_calls(store, 12, BARE)
        add_calls(store, 30, campaign="Billing")
    page.goto(f"{serve()}/politeness")
    settle(page)
    cells = '.st-key-chart_strategies_campaign .mark-rect path[aria-label*="Calls: {} of"]'
    page.locator(cells.format(0)).first.click()
    assert page.locator(".st-key-chart_strategies_campaign [style*='cursor: pointer']").count() == 0
    settle(page)
    page.locator(cells.format(30)).first.click()  # it would be gone if the first click had led away
    page.get_by_text(re.compile(r"(?<!\d)30 calls")).first.wait_for()

    page.goto(page.url.partition("/calls")[0])
    open_from_menu(page, "Weight")
    page.locator('.mark-rect path[aria-label*="Term: Directives"]').first.click()
    page.get_by_role("heading", level=1, name="Calls").wait_for()
    page.get_by_text(re.compile(r"(?<!\d)12 calls")).first.wait_for()
