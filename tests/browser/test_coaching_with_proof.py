from datetime import timedelta
from itertools import product

from auditors.store import Store, import_calls
from tests.browser.driving import open_from_menu, params, settle
from tests.dashboard.reading import BARE, NOON, POLITE
from tests.scripted_calls import plain, write_calls

ROSTER = b"agent,name,team\nag_1,Ida,Day\nag_2,Tom,Day\nag_3,Una,Night\n"
# Bare orders in 40 calls: eight and six weeks before the coaching, three and one before, and two and four after.
WEEKS = (-8, -6, -3, -1, 2, 4)
BARE_ORDERS = {"ag_1": (25, 24, 26, 25, 3, 2), "ag_2": (4, 3, 13, 12, 4, 3), "ag_3": (4, 4, 3, 4, 3, 4)}


def calls():
    for agent, counts in BARE_ORDERS.items():
        for (week, bare), number in product(zip(WEEKS, counts, strict=True), range(40)):
            turns = [("agent", BARE if number < bare else POLITE), ("callee", "It is Okafor.")]
            yield plain(turns, f"{agent}/{week}/{number}", agent=agent, started_at=str(NOON + timedelta(weeks=week)))


def add_note(page, text):
    page.get_by_text("Add a note").click()
    page.get_by_role("spinbutton", name="year").click()
    page.keyboard.type(f"{NOON:%Y%m%d}")
    page.keyboard.press("Escape")
    page.get_by_label("What was done").fill(text)
    page.get_by_role("button", name="Save note").click()
    return page.locator('[class*="st-key-note_"]').filter(has_text=text).first


def test_from_a_roster_and_a_target_through_a_note_to_its_result(serve, page, tmp_path):
    from playwright.sync_api import expect

    with Store.open() as store:
        import_calls(store, write_calls(tmp_path / "calls.jsonl", *calls()), jobs=1)
    address = serve()
    page.goto(f"{address}/settings?tab=Agents")
    page.locator("input[type=file]").set_input_files({"name": "staff.csv", "mimeType": "text/csv", "buffer": ROSTER})
    page.get_by_role("button", name="Add this roster").click()
    page.get_by_text("Saved 3 rows").wait_for()

    open_from_menu(page, "Team")
    page.get_by_role("link", name="Set targets").click()
    page.get_by_role("spinbutton", name="Calls with a bare order, at most").fill("10")
    page.get_by_role("button", name="Save targets").click()
    page.get_by_text("The targets are saved.").wait_for()

    # The table sorts by number, stays put under Tab, and comes back the same after a reload.
    open_from_menu(page, "Team")
    table = page.get_by_role("region", name="Scorecard")
    names = table.locator(".rows th")
    expect(table.locator(".rows .missed a")).to_have_text(["43.8%", "16.2%"])
    for order in (["Ida", "Tom", "Una"], ["Una", "Tom", "Ida"]):  # Una's is 9.2%
        table.get_by_role("link", name="Calls with a bare order").click()
        expect(table.locator("[aria-sort]")).to_contain_text("order ↓" if order[0] == "Ida" else "order ↑")
        expect(names).to_have_text(order)
    sorted_address = page.url
    table.focus()
    for _ in range(25):
        page.keyboard.press("Tab")
    settle(page)
    assert page.url == sorted_address
    page.reload()
    expect(names).to_have_text(["Una", "Tom", "Ida"])

    # Both were bad just before and good just after. But Tom had only had a bad spell.
    page.get_by_role("radio", name="By team").click()
    table.get_by_role("link", name="Day").click()
    for name, verdict in (("Tom", "Back to normal"), ("Ida", "It worked")):
        table.get_by_role("link", name=name).click()
        page.get_by_role("heading", name=name).wait_for()
        settle(page)
        note = add_note(page, f"Practised asking with {name}")
        expect(note).to_contain_text(verdict)
        expect(page.locator(f'.st-key-chart_bald [aria-label*="Practised asking with {name}"]').first).to_be_visible()
        if name == "Tom":
            page.go_back()

    page.emulate_media(media="print")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(page.get_by_text("Add a note")).to_be_hidden()
    expect(page.locator(".st-key-agent_habits")).to_contain_text(BARE)
    page.emulate_media(media="screen")

    note.get_by_role("link", name="After: 6.2%, 5 of 80").click()
    expect(page.locator(".list-count strong")).to_have_text("5 calls")
    assert params(page)["agent"] == ["Ida"]
