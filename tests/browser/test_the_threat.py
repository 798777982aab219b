from auditors.store import Store
from tests.browser.driving import open_from_menu, settle
from tests.dashboard.reading import add_calls


def test_from_the_overview_to_a_threat_and_its_review(serve, new_page):
    from playwright.sync_api import expect

    with Store.open() as store:
        add_calls(store, 12)
        add_calls(store, 1, "Pay this week or we will have you arrested.")
        add_calls(store, 1, transcript=[{"speaker": "callee", "text": "Stop calling me."}], started_at=None)
    url, page, colleague = serve(), new_page(), new_page()

    def choose(verdict, button):
        page.get_by_role("combobox", name="Conduct verdict").click()
        page.get_by_role("option", name=verdict).click()
        page.get_by_role("button", name=button, exact=True).click()

    page.goto(url)
    expect(page.locator(".st-key-today")).to_contain_text("2 calls need someone today")
    page.get_by_role("link", name="Read them").click()
    threat = page.locator('[class*="st-key-call_row_"]').first
    expect(threat).to_contain_text("Have a person read the call today")
    threat.click()
    expect(page.locator('.turn.agent mark[title^="Threat: "]').first).to_contain_text("arrested")

    # A wrong choice takes the call out of a colleague's figures, and correcting it puts it back.
    choose("No misconduct", "Override")
    expect(page.locator(".reviews")).to_contain_text("Abusive → No misconduct")
    colleague.goto(f"{url}/conduct")
    expect(colleague.locator(".st-key-today")).to_contain_text("1 call needs someone today")
    expect(colleague.locator(".st-key-figures")).not_to_contain_text("1 of 13 graded calls")
    page.reload()
    choose("Abusive (as graded)", "Agree and next")
    page.get_by_role("button", name="Save and next").click()  # the message, which has no verdict
    expect(page.get_by_text("No call here needs someone today")).to_be_visible()
    settle(page)

    open_from_menu(colleague, "Overview")
    expect(colleague.locator(".st-key-today_clear")).to_contain_text("No call needs someone today")
    open_from_menu(colleague, "Conduct")
    colleague.locator('.st-key-chart_conduct_campaign .mark-rect path[aria-label*="Abusive"]').first.click()
    expect(colleague.locator('[class*="st-key-call_row_"]')).to_contain_text(["Reviewer agreed"])
