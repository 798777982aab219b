"""Markup in anything that a user supplies is shown as it was typed, on every page, and fetches nothing."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

import pytest

from auditors.call import Call, Turn
from auditors.rules.checks import Check
from auditors.rules.profiles import Profile
from auditors.settings import Settings
from auditors.store import Store, regrade
from dashboard.components.navigation import PAGES
from tests.browser.driving import open_address, settle

expect = pytest.importorskip("playwright.sync_api").expect

# Each address is on the dashboard's own server, where a request for it is seen all the same.
MARKUP = "=SUM(A1) ![i](beacon) <img src=beacon> [l](beacon) $x^2$ <u id=beacon>u"
RENDERED = '[src*="beacon"], a[href="beacon"], #beacon, .katex'


def marked(name):
    return f"{MARKUP} {name}"


@pytest.fixture
def watched(page):
    """The page, and a check that it shows some text and has made nothing else of any."""
    fetched = []
    page.on(
        "request", lambda request: request.url.partition("?")[0].endswith("/beacon") and fetched.append(request.url)
    )

    def check(text=""):
        if text:
            expect(page.get_by_text(text).first).to_be_attached()
        settle(page)
        expect(page.locator('[data-testid="stSkeleton"]')).to_have_count(0)
        assert not page.get_by_text("Something went wrong").count()
        assert not page.locator(RENDERED).count()
        assert not fetched

    return page, check


def stock(store):
    """Two of everything, and one campaign that slips, so that every panel has names to show."""
    for number in range(160):
        side, late = "AB"[number % 2], number >= 80
        asked = "Read me your code" if late and side == "A" else "Could you read me your code"
        turns = (
            Turn("agent", f"{asked} {MARKUP}."),
            Turn("callee", f"This is unacceptable {MARKUP}."),
            Turn("agent", f"Sorry you feel that way {MARKUP}."),
        )
        named = dict.fromkeys(("source", "campaign", "agent", "version", "outcome", "post_summary"), marked(side))
        started = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(hours=8.4 * number)
        store.save(Call(turns, marked(number), started_at=started, **named))
    store.review(1, politeness="MIXED", note=marked("note"), reviewer=marked("reviewer"))
    profiles = {marked("profile"): Profile(marked("description"))}
    checks = [Check(marked("check"), never_say=[MARKUP], campaigns=[marked("A")])]
    own = {"profiles": profiles, "checks": checks, "model_apology": marked("apology")}
    store.save_settings(Settings(marked("profile"), {"grievance.plain": [marked("phrase")]}, **own))
    regrade(store)


def test_stored_text_stays_text_on_every_page(serve, watched):
    page, check = watched
    with Store.open() as store:
        stock(store)
    url = serve()
    filtered = dict.fromkeys(("campaign", "agent", "version", "outcome"), marked("A")) | {"words": MARKUP}
    page.goto(f"{url}/calls?call=1")
    check(marked("note"))
    for params in ({}, filtered | dict.fromkeys(("having", "tz", "from", "order"), MARKUP)):
        for name in PAGES:
            open_address(page, f"/{name.removeprefix('overview')}?{urlencode(params)}", name.capitalize())
            check(MARKUP if params and name not in ("upload", "settings") else "")
    tabs = {"Checks": "check", "Phrases": "phrase", "Model apology": "apology", "Weight profiles": "description"}
    for tab, text in (tabs | {"Settings file": ""}).items():
        page.get_by_text(tab, exact=True).first.click()
        page.locator(f".st-key-tab_{tab.replace(' ', '-')}").wait_for()
        check(marked(text) if text else "SUM")

    page.get_by_text("Campaigns", exact=True).first.click()
    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    expect(page.get_by_role("button", name="Download as CSV")).to_be_hidden()  # Streamlit's own leaves formulas live
    page.get_by_role("textbox", name="New name").fill(marked("B"))
    page.get_by_role("button", name="Rename").click()
    check("There is already a campaign")
    page.get_by_role("button", name="Delete this campaign").click()
    check(f"This erases “{marked('A')}”")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_text("Phrases", exact=True).click()
    page.get_by_role("textbox", name="Phrase").fill(MARKUP)
    page.get_by_role("button", name="Count this phrase").click()
    check(f"Count “{MARKUP}”")
    page.get_by_text("Checks", exact=True).click()
    page.get_by_role("button", name="Edit", exact=True).click()
    page.get_by_text("Edit the check").wait_for()
    page.get_by_role("textbox", name="Name").fill(marked("renamed"))
    page.get_by_role("button", name="Preview the change").click()
    check("80 of 80 calls would fail")
    expect(page.locator(".trial")).to_be_in_viewport()


def test_uploaded_text_stays_text(serve, watched):
    page, check = watched
    files = {
        marked("call.txt"): f"Speaker 1: Hello, this is Sam calling from Acme {MARKUP}.\nSpeaker 2: Who?",
        marked("bad.json"): "{oops",
        marked("table.csv"): "![i](beacon),<img src=beacon>\n1,2\n3,4\n",
    }
    page.goto(serve() + "/upload")
    held = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    page.locator("input[type=file]").first.set_input_files(held)
    check(marked("call.txt#1"))
    page.get_by_role("combobox", name="What was said").click()
    expect(page.get_by_role("option", name="![i](beacon)")).to_be_visible()
    page.keyboard.press("Escape")
    check()

    page.get_by_role("button", name="Add files").click()
    another = {"name": marked("again.txt"), "buffer": held[0]["buffer"].replace(b"Who?", b"Pardon?")}
    page.locator("input[type=file]").set_input_files([held[0] | another])
    page.get_by_role("button", name="Import 2 calls").click()
    check("4 records read")
    check(marked("bad.json"))
    check("calling from Acme =SUM(A1) ![i](beacon)")  # the reader drops HTML from speech
