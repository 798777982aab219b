from contextlib import ExitStack
from datetime import timedelta

import pytest

from auditors.call import Call, Turn
from auditors.store import Store
from dashboard.components.navigation import PAGES
from tests.browser.driving import open_address, open_from_menu, params, settle

expect = pytest.importorskip("playwright.sync_api").expect
provider = pytest.importorskip("oidc_provider_mock")

PEOPLE = {
    "listed": {"email": "listed@example.com", "email_verified": True},
    "unlisted": {"email": "unlisted@example.com", "email_verified": True},
    "unverified": {"email": "listed@example.com", "email_verified": False},
    "karen": {"email": "karen@example.com", "email_verified": True},
}
SECRETS = """
[auth]
redirect_uri = "http://127.0.0.1:{{port}}/oauth2callback"
cookie_secret = "invented-for-this-test-0123456789"
client_id = "dashboard"
client_secret = "invented"
server_metadata_url = "http://127.0.0.1:{provider}/.well-known/openid-configuration"

[access]
allowed = ["listed@example.com"]
agents = {{ "karen@example.com" = "Karen" }}
"""


@pytest.fixture
def start_provider():
    """`start_provider(**options)` gives its port, and `start_provider.stop()` ends it."""

    def start(**options):
        users = [provider.User(sub=name, claims=claims) for name, claims in PEOPLE.items()]
        return running.enter_context(provider.run_server_in_thread(user_claims=users, **options)).server_port

    with ExitStack() as running:
        start.stop = running.close
        yield start


@pytest.fixture
def serve_team(serve, tmp_path):
    with Store.open() as store:
        turns = (Turn("agent", "Spell zeppelin."), Turn("callee", "No."))
        store.save(Call(turns, "the-call", campaign="Airships", agent="Bogdan"))

    def serve_team(provider_port, *flags):
        (secrets := tmp_path / "secrets.toml").write_text(SECRETS.format(provider=provider_port))
        return serve(f"--secrets.files={secrets}", *flags)

    return serve_team


@pytest.fixture
def url(serve_team, start_provider):
    return serve_team(start_provider())


def sign_in(page, url, person):
    # The provider's own form names a stylesheet on the internet, which is answered here.
    page.route("**/pico.min.css", lambda route: route.fulfill(body=""))
    page.goto(url)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name=person, exact=True).first.click()
    page.get_by_role("button", name="Sign out").wait_for()


def overhear(page):
    """Everything that the server sends to a page, shown or not."""
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    return heard


def test_nobody_but_a_listed_and_verified_person_is_sent_a_call(url, new_page):
    heard = overhear(page := new_page())
    for name in reversed(PAGES):  # the server's very first visit is a deep link
        page.goto(f"{url}/{name.removeprefix('overview')}?call=1")
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
        settle(page)
    for person, reason in (("unlisted", "is not on the list"), ("unverified", "has not verified")):
        page.context.clear_cookies()
        sign_in(page, url, person)
        page.goto(f"{url}/calls?call=1")
        expect(page.get_by_text(reason)).to_be_visible()
        settle(page)
    sent = b"".join(heard)
    assert b"Sign in" in sent
    assert not any(word in sent for word in (b"zeppelin", b"Airships", b"the-call"))


def test_a_listed_person_reviews_under_their_name_and_their_download_is_theirs_alone(url, new_page):
    sign_in(page := new_page(), url, "listed")
    page.goto(f"{url}/calls?call=1")
    page.get_by_role("button", name="Agree", exact=True).click()
    expect(page.get_by_text("Review saved.")).to_be_visible()
    with Store.open() as store:
        assert store.review_of(1).reviewer == "listed@example.com"

    settle(page)
    page.get_by_role("button", name="Download").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="JSON").click()
    assert "zeppelin" in download.value.path().read_text()
    assert new_page().request.get(download.value.url).status == 403
    assert page.request.get(download.value.url).ok

    page.goto(f"{url}/upload")
    typed = {"name": "typed.txt", "mimeType": "text/plain", "buffer": b"Agent: Spell gondola.\nCustomer: No."}
    page.locator("input[type=file]").first.set_input_files(typed)
    expect(page.get_by_role("button", name="Save this call")).to_be_visible()

    page.goto(f"{url}/settings?tab=Erase")
    page.get_by_role("textbox", name="Call id").fill("the-call")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Erase 1 call").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("Erased 1 call")).to_be_visible()
    assert page.request.get(download.value.url).status == 404

    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/oauth2/end_session*")
    page.goto(f"{url}/calls?call=1")
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()


def wait_until_refused(page, url):
    """Streamlit takes a moment to read a changed secrets.toml."""
    for _ in range(300):
        if page.request.get(url).status == 403:
            return
        page.wait_for_timeout(100)
    pytest.fail("The server still lets this browser download.")


def is_untouched():
    with Store.open() as store:
        return store.count() == 1 and not store.reviews()


def test_signing_out_ends_every_other_tab_at_its_next_action(url, new_page):
    sign_in(page := new_page(), f"{url}/calls?call=1", "listed")
    expect(page.get_by_role("heading", name="the-call")).to_be_visible()  # the link outlasted signing in
    reviewing, downloading, erasing = (page.context.new_page() for _ in range(3))
    for tab in (reviewing, downloading):
        tab.goto(f"{url}/calls?call=1")
        tab.get_by_role("button", name="Agree", exact=True).wait_for()
    downloading.get_by_role("button", name="Download").first.click()
    with downloading.expect_download() as download:
        downloading.get_by_role("button", name="JSON").click()
    erasing.goto(f"{url}/settings")
    erasing.get_by_role("button", name="Delete this campaign").click()
    erasing.get_by_role("button", name="Delete for good").wait_for()
    cookies = page.context.cookies()

    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/oauth2/end_session*")
    for tab, button in ((reviewing, "Agree"), (downloading, "CSV"), (erasing, "Delete for good")):
        tab.get_by_role("button", name=button, exact=True).click()
        expect(tab.get_by_text("You have signed out")).to_be_visible()
        for word in ("zeppelin", "Airships"):
            expect(tab.locator("body")).not_to_contain_text(word)
    assert is_untouched()
    (kept := new_page()).context.add_cookies(cookies)
    assert kept.request.get(download.value.url).status == 403

    reviewing.route("**/pico.min.css", lambda route: route.fulfill(body=""))
    reviewing.get_by_role("button", name="Sign in").click()
    reviewing.get_by_role("button", name="listed", exact=True).first.click()
    expect(reviewing.get_by_role("heading", name="the-call")).to_be_visible()


def test_someone_taken_off_the_list_is_out_at_their_next_action(url, page, tmp_path):
    sign_in(page, f"{url}/calls?call=1", "listed")
    page.get_by_role("button", name="Agree", exact=True).wait_for()
    secrets = tmp_path / "secrets.toml"
    secrets.write_text(secrets.read_text().replace("listed@", "another@"))
    wait_until_refused(page, f"{url}/media/none")
    page.get_by_role("button", name="Agree", exact=True).click()
    expect(page.get_by_text("is not on the list")).to_be_visible()
    assert is_untouched()


def test_an_expired_sign_in_saves_nothing_and_hands_back_the_note(serve_team, start_provider, page, tmp_path):
    # The provider's sign-in is over at once. The team's own limit keeps it going until that is taken away.
    url = serve_team(start_provider(access_token_max_age=timedelta(seconds=1)))
    secrets = tmp_path / "secrets.toml"
    secrets.write_text((usual := secrets.read_text()) + "sign_in_hours = 1")
    sign_in(page, f"{url}/calls?call=1", "listed")
    (typing := page.context.new_page()).goto(page.url)
    for tab in (page, typing):
        tab.get_by_role("button", name="Agree", exact=True).wait_for()
        settle(tab)
    secrets.write_text(usual)
    wait_until_refused(page, f"{url}/media/none")
    page.get_by_role("button", name="Agree", exact=True).click()
    expect(page.get_by_text("Your sign-in has expired")).to_be_visible()
    typing.get_by_label("Note", exact=True).fill("Half a thought")
    expect(typing.get_by_test_id("stCode")).to_have_text("Half a thought")
    expect(page.locator("body")).not_to_contain_text("zeppelin")
    assert is_untouched()


def test_a_provider_that_is_down_is_named_and_stops_no_sign_out(serve_team, start_provider, new_page):
    url = serve_team(port := start_provider())
    sign_in(inside := new_page(), f"{url}/calls?call=1", "listed")
    start_provider.stop()
    (page := new_page()).goto(f"{url}/calls?call=1")
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("the provider did not answer")).to_be_visible()
    inside.get_by_role("button", name="Agree", exact=True).click()
    expect(inside.get_by_text("Review saved.")).to_be_visible()
    inside.get_by_role("button", name="Sign out").click()
    expect(inside.get_by_role("button", name="Sign in")).to_be_visible()

    start_provider(port=port)
    sign_in(page, page.url, "listed")
    assert params(page) == {"call": ["1"]}


def test_the_list_is_checked_against_the_signed_in_address_and_not_a_trusted_header(
    serve_team, start_provider, new_page
):
    url = serve_team(start_provider(), '--server.trustedUserHeaders={"User-Agent": "email"}')
    sign_in(page := new_page(user_agent="listed@example.com"), f"{url}/calls?call=1", "unlisted")
    expect(page.get_by_text("unlisted@example.com is not on the list")).to_be_visible()


def download_as(page, format):
    page.get_by_role("button", name="Download").first.click()
    with page.expect_download() as made:
        page.get_by_role("button", name=format).click()
    page.keyboard.press("Escape")
    return made.value


def test_an_agent_tries_a_colleagues_link_search_and_download(url, new_page):
    with Store.open() as store:
        store.save(Call((Turn("agent", "Spell gondola."), Turn("callee", "No.")), "her-call", agent="Karen"))
    heard = overhear(page := new_page())
    sign_in(page, f"{url}/calls?call=1", "karen")
    expect(page.get_by_text("There is no such call")).to_be_visible()
    for address in ("settings?tab=Activity", "upload", "compare"):
        open_address(page, f"{url}/{address}", "No access")
        open_from_menu(page, "Calls")
    expect(page.locator(".list-count")).to_have_text("1 call")
    own = download_as(page, "CSV").path().read_text()
    assert "her-call" in own and "the-call" not in own
    sent = b"".join(heard)
    assert b"gondola" in sent
    assert not any(word in sent for word in (b"zeppelin", b"Airships", b"the-call", b"Bogdan"))

    for words, finds in (("zeppelin", False), ("spell", True), ("the-call", False)):
        page.get_by_placeholder("Search").fill(words)
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"Words: {words}")).to_be_visible()
        settle(page)
        expect(page.get_by_role("link", name="Open")).to_have_count(int(finds))
    page.goto(f"{url}/calls?agent=Bogdan")
    expect(page.get_by_text("No calls match these filters")).to_be_visible()

    sign_in(manager := new_page(), f"{url}/calls?call=1", "listed")
    passed_on = download_as(manager, "JSON").url
    assert page.request.get(passed_on).status == 403
    assert "zeppelin" in manager.request.get(passed_on).text()
    with Store.open() as store:
        assert [each.person for each in store.activity()] == ["listed@example.com", "karen@example.com"]


def test_a_change_of_role_reaches_open_tabs_at_their_next_action(url, new_page, tmp_path):
    sign_in(reviewing := new_page(), f"{url}/calls?call=1", "listed")
    (erasing := reviewing.context.new_page()).goto(f"{url}/settings")
    erasing.get_by_role("button", name="Delete this campaign").click()
    erasing.get_by_role("button", name="Delete for good").wait_for()
    (downloading := reviewing.context.new_page()).goto(reviewing.url)
    earlier = download_as(downloading, "JSON").url
    downloading.get_by_role("button", name="Download").first.click()

    secrets = tmp_path / "secrets.toml"
    secrets.write_text(secrets.read_text().replace("karen@", "listed@"))
    wait_until_refused(reviewing, earlier)
    for tab, button in ((reviewing, "Agree"), (downloading, "CSV"), (erasing, "Delete for good")):
        tab.get_by_role("button", name=button, exact=True).click()
        expect(tab.get_by_text("Your role has changed")).to_be_visible()
        for word in ("zeppelin", "Airships"):
            expect(tab.locator("body")).not_to_contain_text(word)
    assert is_untouched()
    reviewing.get_by_role("button", name="Go on").click()
    expect(reviewing.get_by_text("No calls under your name yet")).to_be_visible()
    expect(reviewing.get_by_text("listed@example.com · agent")).to_be_visible()
