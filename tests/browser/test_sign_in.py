import pytest

from auditors.call import Call, Turn
from auditors.store import Store
from dashboard.components.navigation import PAGES
from tests.browser.driving import settle

expect = pytest.importorskip("playwright.sync_api").expect
provider = pytest.importorskip("oidc_provider_mock")

PEOPLE = {
    "listed": {"email": "listed@example.com", "email_verified": True},
    "unlisted": {"email": "unlisted@example.com", "email_verified": True},
    "unverified": {"email": "listed@example.com", "email_verified": False},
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
"""


@pytest.fixture
def url(serve, tmp_path):
    with Store.open() as store:
        store.save(Call((Turn("agent", "Spell zeppelin."), Turn("callee", "No.")), "the-call", campaign="Airships"))
    users = [provider.User(sub=name, claims=claims) for name, claims in PEOPLE.items()]
    with provider.run_server_in_thread(user_claims=users) as server:
        (secrets := tmp_path / "secrets.toml").write_text(SECRETS.format(provider=server.server_port))
        yield serve(f"--secrets.files={secrets}")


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
