"""What a person does in the dashboard, for the browser tests."""

from urllib.parse import parse_qs, urlsplit


def settle(page):
    """Wait until the page's script has run to its end."""
    page.get_by_role("heading", level=1).first.wait_for()
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()


def open_from_menu(page, title):
    page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
    page.get_by_role("heading", level=1, name=title).wait_for()
    settle(page)


def params(page):
    """The parameters of the page's URL, each a list."""
    return parse_qs(urlsplit(page.url).query, keep_blank_values=True)


def open_address(page, address, title):
    """Reach another page as Back and Forward do, which spares loading all of Streamlit again."""
    page.evaluate("url => { history.pushState({}, '', url); dispatchEvent(new PopStateEvent('popstate')) }", address)
    page.get_by_role("heading", level=1, name=title).wait_for()
