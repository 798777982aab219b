import csv
import json
import re

from tests.browser.driving import open_from_menu, params, settle

SLIPPED = "Billing follow-up"


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def test_a_bar_lists_its_calls_and_a_row_opens_the_words_behind_the_grade(serve, page):
    from playwright.sync_api import expect

    page.goto(serve())
    bar = page.locator('.st-key-chart_politeness_campaign .mark-rect path[aria-label*="Some bare orders"]').first
    count = int(re.search(r"Calls: (\d+) of", bar.get_attribute("aria-label"))[1])
    bar.click()
    expect(page.locator(".list-count strong")).to_have_text(f"{count} calls")
    rows = page.locator('[class*="st-key-call_row_"]')
    expect(rows.filter(has_text="Some bare orders")).to_have_count(min(count, 20))

    page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    with downloaded(page, "CSV").open(encoding="utf-8-sig", newline="") as file:
        call_ids = [row["call_id"] for row in csv.DictReader(file)]
    assert len(call_ids) == count
    page.keyboard.press("Escape")

    rows.nth(15).click()  # anywhere on a row, far enough down to need scrolling
    expect(page.locator(".call-id")).to_have_text(call_ids[15])
    expect(page.locator(".call-id")).to_be_in_viewport()
    expect(page.locator('.turn.agent mark[title^="Bare order: "]').first).to_be_visible()
    page.reload()
    expect(page.locator(".call-id")).to_have_text(call_ids[15])
    page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    assert json.loads(downloaded(page, "JSON").read_bytes())["call_id"] == call_ids[15]


def test_a_managers_week_on_the_samples(serve, new_page):
    from playwright.sync_api import expect

    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(serve())

    # Find the campaign that slipped, and confirm it.
    change = page.locator('[class*="st-key-change_"]').filter(has_text=SLIPPED).filter(has_text="Worse").first
    change.get_by_role("link", name="Confirm in Compare").click()
    expect(page.locator(".st-key-difference_bald")).to_contain_text("Real difference")
    assert params(page)["campaign"] == [SLIPPED]

    # Open a call with many bare orders, and override a verdict.
    open_from_menu(page, "Calls")
    worst = page.locator('[class*="st-key-call_row_"]').filter(has_text="Many bare orders").first
    expect(worst).to_contain_text(SLIPPED)
    worst.click()
    page.get_by_role("button", name="Agree", exact=True).hover()  # scrolls first, as scrolling would close the picker
    page.get_by_role("combobox", name="Apology verdict").click()
    page.get_by_role("option", name="No complaint").click()
    override = page.get_by_role("button", name="Override", exact=True)
    override.wait_for()
    page.get_by_label("Note", exact=True).fill("The fault was the bank's.")
    override.click()
    expect(page.locator(".reviews")).to_contain_text("The fault was the bank's.")
    expect(page.get_by_text("Set by a reviewer.")).to_be_visible()
    settle(page)

    # Copy the fix.
    open_from_menu(page, "Coaching")
    habit = page.locator(".st-key-habit_bald_1")
    habit.get_by_role("button", name="Copy to clipboard").click()
    fix = habit.locator("code").inner_text()
    assert fix.startswith("Could you")
    assert page.evaluate("navigator.clipboard.readText()") == fix
    page.get_by_role("tab", name="Goal for the agent").click()
    page.locator(".st-key-goal").get_by_role("button", name="Copy to clipboard").click()
    assert 'Prefer "Could you' in page.evaluate("navigator.clipboard.readText()")

    # Download the report, which knows of the override.
    report = downloaded(page, "Download report").read_text(encoding="utf-8")
    assert SLIPPED in report
    assert fix in report
    assert "1 call overridden" in report
