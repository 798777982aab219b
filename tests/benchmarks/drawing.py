"""Pages timed in Chromium, from a click in the menu to the last chart. The browser shares the server's cores."""

import shutil
import statistics

from playwright.sync_api import sync_playwright

from dashboard.components.navigation import PAGES
from tests.benchmarks.measuring import show
from tests.browser.driving import settle

_CLICK_AND_WAIT = """title => new Promise(done => {
  const all = selector => [...document.querySelectorAll(selector)], start = performance.now();
  all('[data-testid="stSidebar"] a').find(link => link.innerText.includes(title)).click();
  const isDrawn = () => all("h1")[0]?.innerText === title
    && all('[data-test-script-state="notRunning"]').length
    && !all('[data-stale="true"], [data-testid="stSkeleton"]').length
    && all('[data-testid="stVegaLiteChart"]').every(chart => chart.querySelector(".marks"));
  (function look() { isDrawn() ? done((performance.now() - start) / 1000) : requestAnimationFrame(look) })();
})"""


def draw_pages(port):
    """The median of three visits to each page, after one that loads its scripts."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://127.0.0.1:{port}/settings")
        settle(page)
        times = {name: [] for name in PAGES}
        for name in 4 * list(PAGES):
            page.wait_for_timeout(500)
            times[name].append(page.evaluate(_CLICK_AND_WAIT, name.capitalize()))
    for name, taken in times.items():
        show(f"{name}: in Chromium", statistics.median(taken[1:]), "s", 0.5)
