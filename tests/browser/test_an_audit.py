import pytest

from auditors.store import Store, Verdicts
from tests.browser.driving import open_from_menu, params, settle
from tests.dashboard.reading import BARE, add_calls

expect = pytest.importorskip("playwright.sync_api").expect


def press(page, name):
    page.get_by_role("button", name=name).click()


def drawn(page):
    expect(page.get_by_text("Its grades are hidden until you have chosen")).to_be_visible()
    settle(page)
    return int(params(page)["call"][0])


def judge(page, *answers):
    for answer in answers:
        page.get_by_test_id("stRadio").get_by_text(answer, exact=True).click()
    press(page, "Save and see the grades")


def test_two_people_audit_blind_and_overview_shows_the_corrected_rate(serve, new_page):
    with Store.open() as store:
        add_calls(store, 22, BARE)
        for key in store.draw_for_audit(store.select(), 19):  # to these reviewers, it is no bare order
            store.judge(key, Verdicts(False, "NO_GRIEVANCE", "CIVIL"))
    url, ana, bo = serve(), new_page(), new_page(viewport={"width": 390, "height": 800})
    ana.goto(url)
    expect(ana.get_by_test_id("stMetric").first).to_contain_text("100.0%")
    settle(ana)
    expect(ana.get_by_text("True rates")).to_have_count(0)
    open_from_menu(ana, "Calls")
    ana.get_by_text("Audit", exact=True).click()
    press(ana, "Go on with the audit")
    first = drawn(ana)
    bo.goto(f"{url}/calls?show=audit")
    press(bo, "Go on with the audit")
    assert drawn(bo) != first

    ana.reload()
    assert drawn(ana) == first
    expect(ana.locator(".conversation")).to_contain_text(BARE)
    expect(ana.locator("mark, .chip, .finding, input:checked")).to_have_count(0)
    judge(ana, "No bare order", "No complaint", "No misconduct")
    expect(ana.get_by_text("No bare order, where the machine says “Bare order”")).to_be_visible()
    expect(ana.locator(".conversation mark").first).to_be_visible()
    judge(bo, "Bare order", "No complaint", "No misconduct")
    expect(bo.get_by_text("The audit and the machine agree")).to_be_visible()
    press(ana, "Next random call")
    assert drawn(ana) != first
    judge(ana, "No bare order", "No complaint", "No misconduct")
    expect(ana.get_by_text("The audit and the machine differ")).to_be_visible()

    open_from_menu(ana, "Overview")
    expect(ana.get_by_test_id("stMetric").filter(has_text="bare order, corrected")).to_contain_text("4.5%")
    ana.get_by_role("link", name="See the audit").click()
    expect(ana.get_by_text("Reviewers confirmed 1 of 22")).to_be_visible()
