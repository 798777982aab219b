import pytest

from auditors.store import Store
from tests.browser.driving import open_from_menu, settle
from tests.dashboard.reading import BARE, add_calls

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def url(serve):
    with Store.open() as store:
        add_calls(store, 8, BARE)
    return serve()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def is_at(page, number):
    expect(page.get_by_role("heading", name=f"call-{number}")).to_be_visible()
    settle(page)


def reviewed():
    with Store.open() as store:
        return [(review.key, review.conduct, review.note) for review in store.reviews()]


def test_a_double_click_of_any_speed_reviews_one_call(url, new_page):
    page = new_page(viewport={"width": 1280, "height": 1400})  # so tall that the next call's button is in the same spot
    page.goto(f"{url}/calls?having=to_review")
    press(page, "Start reviewing")
    agree = page.get_by_role("button", name="Agree and next")
    for number, pause in enumerate((0, 30, 120, 300, None)):
        is_at(page, number)
        agree.hover()
        box, button = agree.bounding_box(), agree.element_handle()
        page.mouse.down()
        page.mouse.up()
        if pause is None:  # the second click falls just as the next call's button has come
            page.evaluate("old => new Promise(done => setInterval(() => old.isConnected || done(), 10))", button)
        else:
            page.wait_for_timeout(pause)
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        is_at(page, number + 1)
        assert [key for key, *_ in reviewed()] == list(range(1, number + 2))
        expect(page.get_by_text("changed while you had it open")).to_have_count(0)


def test_two_people_share_the_queue_and_lose_no_work(url, new_page):
    ana, bo = new_page(), new_page()
    for number, page in enumerate((ana, bo)):
        page.goto(f"{url}/calls?having=to_review")
        press(page, "Start reviewing")
        is_at(page, number)

    # One follows a link to the other's call, and overrides it while the other is typing.
    note = ana.get_by_label("Note", exact=True)
    note.fill("Seems fine.")
    bo.goto(ana.url)
    expect(bo.get_by_text("A colleague has this call open")).to_be_visible()
    bo.get_by_role("combobox", name="Conduct verdict").click()
    bo.get_by_role("option", name="Rude").click()
    bo.get_by_role("button", name="Override", exact=True).wait_for()
    bo.get_by_label("Note", exact=True).fill("Curt.")
    press(bo, "Override and next")
    is_at(bo, 1)
    press(ana, "Agree and next")
    expect(ana.get_by_text("changed while you had it open")).to_be_visible()
    expect(note).to_have_value("Seems fine.")
    assert reviewed() == [(1, "RUDE", "Curt.")]

    # The note outlasts another call and another page, and the browser asks before a reload.
    note.fill("Curt, but fair.")
    ana.locator(".st-key-next button").click()
    is_at(ana, 2)
    expect(ana.get_by_text("Your note is not saved yet")).to_be_visible()
    note.fill("Another thought.")
    open_from_menu(ana, "Coaching")
    expect(ana.locator(".unsaved-note")).to_have_text(["Curt, but fair.", "Another thought."])
    ana.get_by_role("button", name="Discard it").last.click()
    expect(ana.locator(".unsaved-note")).to_have_count(1)
    ana.get_by_role("link", name="Note not saved").click()
    expect(note).to_have_value("Curt, but fair.")
    settle(ana)
    note.fill("Curt, but fair enough.")
    expect(ana.get_by_text("Press Ctrl+Enter")).to_have_count(0)  # it was sent, with the box still in hand
    settle(ana)
    ana.go_back()
    expect(ana.locator(".unsaved-note")).to_have_text("Curt, but fair enough.")
    ana.go_forward()
    expect(note).to_have_value("Curt, but fair enough.")
    settle(ana)
    asked = []
    ana.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    ana.evaluate("location.reload()")
    press(ana, "Override")
    expect(ana.locator(".reviews")).to_contain_text("Curt, but fair enough.")
    settle(ana)
    ana.reload()
    assert asked == ["beforeunload"]


def test_typing_goes_on_undisturbed_while_a_colleague_saves(url, page):
    page.goto(f"{url}/calls?call=1")
    is_at(page, 0)
    note = page.get_by_label("Note", exact=True)
    note.press_sequentially("First, ")
    with Store.open() as store:
        store.review(1, conduct="ABUSIVE", note="A threat.")
    page.wait_for_timeout(720)  # a pause, at which the page is drawn again
    page.keyboard.type("a second thought. ", delay=50)
    expect(page.get_by_text("changed while you had it open")).to_be_visible()
    page.keyboard.type("And a third.")
    expect(note).to_have_value("First, a second thought. And a third.")
