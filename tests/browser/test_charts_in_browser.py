import re
from datetime import timedelta

from auditors.store import Store
from tests.browser.driving import open_from_menu, params, settle
from tests.dashboard.reading import BARE, HOSTILE, NOON, add_calls

# For each kind of mark, a page and a chart that has it.
MARKS = [
    ("Overview", "politeness_campaign", "rect"),
    ("Overview", "answers_time", "rect"),
    ("Overview", "bald_trends", "rect"),
    ("Politeness", "bald_time", "symbol"),
    ("Politeness", "strategies_campaign", "rect"),
    ("Conduct", "signals_campaign", "rect"),
    ("Apologies", "funnel", "rect"),
    ("Weight", "spread", "rect"),
    ("Compare", "bald", "symbol"),
]


def test_each_kind_of_mark_lists_its_calls_and_back_returns(serve, new_page):
    page = new_page(timezone_id="Pacific/Auckland")
    page.goto(serve())
    for title, chart, kind in MARKS:
        open_from_menu(page, title)
        origin = page.url
        marks = page.locator(f'.st-key-chart_{chart} .mark-{kind} path[aria-label*="Calls: "]')
        marks.first.wait_for()
        described = [re.search(r"Calls: ([\d,]+) of", mark.get_attribute("aria-label"))[1] for mark in marks.all()]
        count = max(described, key=lambda number: int(number.replace(",", "")))
        marks.nth(described.index(count)).click()
        page.get_by_role("heading", level=1, name="Calls").wait_for()
        page.get_by_text(re.compile(rf"(?<![\d,]){count} calls")).first.wait_for()
        page.go_back()
        page.get_by_role("heading", level=1, name=title).wait_for()
        assert page.url == origin


def test_filters_hold_across_pages_and_a_reload_and_reach_the_report(serve, page):
    page.goto(serve())
    settle(page)
    assert page.get_by_role("button", name="Deploy").count() == 0
    page.locator(".st-key-filter_campaign input").click()
    page.get_by_role("option", name="Billing follow-up").click()
    page.wait_for_url("**/*campaign=*")
    page.keyboard.press("Escape")
    settle(page)
    page.get_by_text("Counts", exact=True).click()
    page.get_by_text("Share of graded calls").first.wait_for(state="detached")
    open_from_menu(page, "Apologies")
    page.get_by_text(re.compile(r"^Calls, of \d+ complaints")).wait_for()
    page.reload()
    open_from_menu(page, "Overview")
    assert params(page) == {"campaign": ["Billing follow-up"]}
    with page.expect_download() as download:
        page.get_by_role("button", name="Download report").click()
    report = download.value.path().read_text(encoding="utf-8")
    assert "Billing follow-up" in report
    assert "invented" in report
    assert "Policy renewals" not in report


def test_hostile_names_stay_text_and_fetch_nothing(serve, page):
    names = dict.fromkeys(("campaign", "agent", "version", "outcome"), HOSTILE)
    with Store.open() as store:
        add_calls(store, 40, started_at=NOON - timedelta(7), **names)
        add_calls(store, 40, f"{BARE} {HOSTILE}", **names)
        add_calls(store, 80, started_at=NOON - timedelta(7), agent="Ada", outcome="booked")
        add_calls(store, 80, agent="Ada", outcome="booked")
    page.goto(serve())
    settle(page)
    page.get_by_text(f"Campaign {HOSTILE}").first.wait_for()
    page.locator(".st-key-filter_campaign input").click()
    page.get_by_role("option", name=HOSTILE).wait_for()
    page.keyboard.press("Escape")
    page.locator(".st-key-chart_politeness_campaign .mark-rect path").first.hover()
    page.locator("#vg-tooltip-element").get_by_text(HOSTILE).wait_for()
    for title in ("Politeness", "Apologies", "Weight", "Team", "Compare"):
        open_from_menu(page, title)
        assert page.locator('[src*="outside.invalid"], a[href^="http://outside"]').count() == 0
    page.get_by_role("tab", name="Outcomes").click()
    page.locator(".st-key-chart_outcomes_politeness svg.marks").wait_for()


def test_charts_stay_legible_when_the_theme_is_switched(serve, page):
    page.goto(serve())
    label = page.locator(".st-key-chart_politeness_campaign text", has_text="Billing follow-up")
    label.wait_for()
    settle(page)
    page.get_by_test_id("stMainMenu").click()
    page.get_by_text("Dark").click()
    page.wait_for_function(
        """() => {
            const label = document.querySelector(".st-key-chart_politeness_campaign .role-axis-label text");
            return label && getComputedStyle(label).fill.match(/\\d+/g).slice(0, 3).every(channel => channel > 180);
        }"""
    )


def test_on_a_phone_the_menu_closes_behind_a_choice_and_a_grid_can_be_read(serve, new_page):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(serve())
    page.get_by_test_id("stExpandSidebarButton").click()
    open_from_menu(page, "Politeness")
    page.get_by_test_id("stExpandSidebarButton").wait_for()
    number = page.locator(".st-key-chart_strategies_campaign .mark-text.role-mark text").first
    assert float(number.get_attribute("font-size").removesuffix("px")) >= 10
