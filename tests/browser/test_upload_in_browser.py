import json
import shutil

import pytest

import sample_calls
from auditors.store import Store
from tests.browser.driving import settle

expect = pytest.importorskip("playwright.sync_api").expect

PLANTED = ("555-010-4477", "4111 1111 1111 1111", "someone@example.com")


def figure(page, label):
    return page.get_by_test_id("stMetric").filter(has_text=label).get_by_test_id("stMetricValue")


def test_files_lead_to_a_receipt_and_on_to_the_overview(serve, page, tmp_path):
    said = [{"speaker": "agent", "text": "Spell your name."}, {"speaker": "callee", "text": ", or ".join(PLANTED)}]
    calls = [json.dumps({"call_id": f"c{number}", "campaign": "Mine", "transcript": said}) for number in range(5000)]
    files = {"calls.jsonl": "\n".join(calls), "+15550104477.json": '{"transcript": "' + PLANTED[0]}
    (scratch := tmp_path / "scratch").mkdir()
    page.goto(serve(TMPDIR=str(scratch)) + "/upload")
    page.locator("input[type=file]").first.set_input_files(
        [{"name": name, "mimeType": "application/json", "buffer": text.encode()} for name, text in files.items()]
    )
    page.get_by_role("button", name="Import the calls").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(figure(page, "Added")).to_have_text("5,000")
    expect(figure(page, "Not read")).to_have_text("1")
    assert "0104477" not in page.content().replace("-", "")

    page.get_by_role("link", name="See the overview").click()
    expect(page.get_by_role("link", name="5,000 calls").first).to_be_visible()
    expect(page.get_by_text("Sample campaigns")).to_have_count(0)
    written = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert b"Mine" in written
    assert not [value for value in PLANTED if value.encode() in written]


def test_each_uploaded_folder_is_a_campaign_and_one_saved_call_opens(serve, page, tmp_path):
    texts = [file for file in sample_calls.single_files() if file.suffix == ".txt"]
    for campaign, file in zip(("spring", "autumn"), texts, strict=False):
        (folder := tmp_path / "calls" / campaign).mkdir(parents=True)
        shutil.copy(file, folder)
    page.goto(serve() + "/upload")
    page.get_by_role("tab", name="Folder").click()
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "calls")
    page.get_by_role("button", name="Import 2 calls").click()
    expect(figure(page, "Added")).to_have_text("2")

    settle(page)
    page.get_by_role("tab", name="Paste text").click()
    page.get_by_role("textbox", name="Transcript").fill("Agent: Read me your postcode.\nCustomer: No.")
    page.get_by_role("button", name="Grade this text").click()
    expect(page.get_by_text("Some bare orders")).to_be_visible()
    page.get_by_role("combobox", name="Campaign").fill("winter")
    page.get_by_role("option", name="winter").click()
    settle(page)
    page.get_by_role("button", name="Save this call").click()
    page.get_by_role("link", name="Open its card").click()
    expect(page.get_by_role("heading", name="pasted.txt#1")).to_be_visible()
    with Store.open() as store:
        assert store.campaigns() == {"autumn": 1, "spring": 1, "winter": 1}


def test_a_wrong_choice_is_corrected_after_a_reload_and_the_import_undone(serve, new_page):
    turns = [("Agent", "Give me your name."), ("Customer", "It is Dana.")]
    rows = [f"North,{ticket},01/11/2026,{side},{text}" for ticket in range(101, 104) for side, text in turns]
    table = {
        "name": "week.csv",
        "mimeType": "text/csv",
        "buffer": "\n".join(["Team,Ticket,Date,Who,Words", *rows]).encode(),
    }

    def upload(order):
        settle(page)
        page.locator("input[type=file]").first.set_input_files([table])
        expect(page.get_by_text("Read as 3 calls")).to_be_visible()
        expect(page.get_by_role("button", name="Import 3 calls")).to_be_disabled()
        page.get_by_role("combobox", name="day or the month").click()
        page.get_by_role("option", name=order).click()
        page.get_by_role("button", name="Import 3 calls").click()

    def starts():
        with Store.open() as store:
            return [card.started_at.isoformat() for card in store.cards()]

    page = new_page(timezone_id="America/New_York")
    page.goto(serve() + "/upload")
    upload("Month first")
    expect(figure(page, "Added")).to_have_text("3")
    page.reload()
    expect(figure(page, "Added")).to_have_text("3")

    upload("Day first")
    expect(figure(page, "Updated")).to_have_text("3")
    assert starts() == ["2026-11-01T04:00:00+00:00"] * 3

    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_role("dialog")).to_contain_text("3 to put back")
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("The import is undone")).to_be_visible()
    assert starts() == ["2026-01-11T05:00:00+00:00"] * 3
