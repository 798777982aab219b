"""The report on paper, as Chromium and Firefox print it."""

import base64
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from websockets.sync.client import connect

from auditors.output.report import report_html
from tests.analytics.invented import dataset, invented_facts
from tests.browser.conftest import PATIENCE, without_browser
from tests.output.report.test_report import NO_FINDINGS

# Alike for longer than any label that is cut to fit, and told apart by the last word.
AGENTS = [f"Northern region customer retention and win-back team, evening shift, desk{number}x" for number in range(45)]
BY_AGENT = 5  # figures
HEADINGS = ("Headlines", "What changed", "Top fixes", "Conduct", "How we ask", "How we answer", "How deferential")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or without_browser(f"{names[0]} is not installed.")


def print_in_firefox(report, profile):
    """Over WebDriver BiDi, as Playwright cannot drive a stock Firefox."""
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [program("firefox-esr", "firefox"), "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(found[0] for line in firefox.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", max_size=None, proxy=None, open_timeout=PATIENCE) as socket:

                def ask(method, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                    return json.loads(socket.recv(PATIENCE))["result"]

                ask("session.new", capabilities={})
                tab = ask("browsingContext.create", type="tab")["context"]
                ask("browsingContext.navigate", context=tab, url=report.as_uri(), wait="complete")
                printed = ask("browsingContext.print", context=tab, page={"width": 21, "height": 29.7})
                return base64.b64decode(printed["data"])
        finally:
            firefox.kill()


def lines_on_pages(pdf):
    """For each page, its lines from the top as (text, right edge, bottom), the last two as shares of the page."""
    layout = subprocess.run([program("pdftotext"), "-bbox-layout", pdf, "-"], capture_output=True, check=True).stdout
    pages = []
    for page in ElementTree.fromstring(layout).iterfind(".//{*}page"):
        width, height = float(page.get("width")), float(page.get("height"))
        lines = [
            (" ".join(word.text for word in line), float(line.get("xMax")) / width, float(line.get("yMax")) / height)
            for line in page.iterfind(".//{*}line")
        ]
        pages.append(sorted(lines, key=lambda line: line[2]))
    return pages


@pytest.mark.parametrize("printer", ["chromium", "firefox"])
def test_45_agents_with_long_names_are_told_apart_on_full_pages_under_their_titles(printer, request, tmp_path):
    facts = invented_facts(9000, campaigns=1, agents=len(AGENTS), incidents=0.03)
    calls = dataset(facts.assign(agent=facts["agent"].cat.rename_categories(AGENTS)), NO_FINDINGS).select()
    report, pdf = tmp_path / "report.html", tmp_path / "report.pdf"
    report.write_text(report_html(calls), encoding="utf-8")
    if printer == "firefox":
        pdf.write_bytes(print_in_firefox(report, tmp_path / "profile"))
    else:
        page = request.getfixturevalue("page")
        page.set_content(report.read_text(encoding="utf-8"))
        page.pdf(path=pdf, format="A4")

    pages = lines_on_pages(pdf)
    words = " ".join(text for lines in pages for text, _, _ in lines).split()
    assert {words.count(name.split()[-1]) for name in AGENTS} == {BY_AGENT}
    assert min(lines[-1][2] for lines in pages[:-1]) > 0.6, "a page is left half empty"
    assert max(right for lines in pages for _, right, _ in lines) < 0.96, "text runs into the margin"
    for lines in pages:
        titles = [bottom for text, _, bottom in lines if ", by agent" in text]
        names = [bottom for text, _, bottom in lines if re.search(r"desk\d+x", text)]
        assert bool(titles) == bool(names)
        assert not titles or (titles[0] < names[0] and titles[-1] < names[-1]), "a title is parted from its rows"
        assert not any(text.startswith(HEADINGS) for text, _, _ in lines[-2:]), "a heading ends a page"
