import os
import re
import subprocess
import sys
from datetime import UTC, datetime
from html.parser import HTMLParser

import pandas as pd
import pytest

from auditors import analytics
from auditors.analytics import Dataset, Filters
from auditors.call import Call, Turn
from auditors.output.report import report_html
from auditors.output.report.figures import figure
from auditors.settings import Settings
from auditors.store import Store
from auditors.text.printable import printable
from tests.analytics.invented import LAST_DAY, calls_like, dataset, invented_facts
from tests.processes import AUDITORS

NAME = '</text></svg><script src="//x.invalid/a"></script>'
NO_FINDINGS = pd.DataFrame({"key": [], "group": []}, dtype="int64").assign(kind=pd.Categorical([]))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links |= {value for name, value in attrs if name.endswith(("href", "src"))}

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    with Store.open(tmp_path_factory.mktemp("report") / "store") as store:
        for number in range(60):
            campaign, recent = (NAME, "Renewals")[number % 2], number >= 30
            line = "Read me the <b>code</b>." if recent and campaign == NAME else "Could you read me the code, please?"
            turns = (Turn("agent", line), Turn("callee", "It is on the letter."))
            started_at = datetime(2026, 3, 30, tzinfo=UTC) if recent else datetime(2026, 2, 10, tzinfo=UTC)
            store.save(Call(turns, str(number), campaign=campaign, started_at=started_at))
        yield Dataset(store)


@pytest.fixture(scope="module")
def page(data):
    return Page(report_html(data.select(Filters(campaigns=(NAME, "Renewals")))))


def test_it_holds_headlines_changes_fixes_and_charts(page):
    assert "15 of 30 graded calls" in page.text
    assert f"Worse: Campaign {NAME}. Calls with a bare order rose from 0.0% to 100.0%." in page.text
    assert "15 callsBare order" in page.text
    assert page.tags.count("svg") >= 4
    assert "No complaints here." in page.text
    assert "invented" not in page.text


def test_names_and_speech_stay_text_and_nothing_is_fetched(page):
    assert "“Read me the <b>code</b>.”" in page.text
    assert not {"script", "img", "image", "iframe"} & set(page.tags)
    assert page.links == {"data:,"}
    assert "url(" not in page.text


def test_no_calls_and_sample_calls_are_said(data):
    text = Page(report_html(data.select(Filters(campaigns="Nowhere")), sample=True)).text
    assert "nothing to report" in text
    assert "They are invented" in text


@pytest.mark.parametrize("odd", ["\x01", "\x0b", "\x1b[2J", "\x85", "\uffff", "\u202e"])
def test_a_control_character_in_a_name_is_no_trouble(odd):
    facts = invented_facts(300, campaigns=2)
    named = facts.assign(campaign=facts["campaign"].cat.rename_categories([f"Bil{odd}ling", "Renewals"]))
    html = report_html(dataset(named, NO_FINDINGS).select())
    assert f"<bdi>Bil{printable(odd)}ling</bdi>" in html
    assert printable(html) == html


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_the_command_runs_in_2_gb_of_address_space(data, tmp_path):
    capped = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh", *AUDITORS, "report", "--out", tmp_path / "r.html"]
    subprocess.run(capped, env=os.environ | {"AUDITORS_STORE": data.store.location}, check=True)
    assert "<svg" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("calls", [1, 12, 60, 600])
def test_every_mark_has_a_place_within_its_figure(calls):
    html = report_html(dataset(invented_facts(calls, gaps=0.1 * (calls > 1)), NO_FINDINGS).select())
    places = re.findall(r' (?:c?[xy][12]?|width)="([^"]*)%"', html)
    assert places
    assert all(0 <= float(place) <= 100 for place in places)
    assert "nan" not in re.findall("[a-z]+", html)


def test_a_point_stands_at_its_value_on_the_scale():
    series = analytics.series(dataset(invented_facts(3000, bald=0.3)).select(), "bald")
    drawn = figure(series, "campaign")
    (top, _), *_ = [tick for tick in drawn.ticks.items() if tick[1] == 100]
    assert drawn.ticks["0%"] == 0
    heights = [marks[0].at * float(top.rstrip("%")) / 10_000 for marks in drawn.rows.values()]
    assert heights == pytest.approx(series.rows["value"].tolist())


def test_weight_is_put_in_words_and_never_called_worse_and_a_missed_target_is_named():
    before = {"started_at": LAST_DAY - pd.Timedelta(days=45), "weight": 0.7}
    facts = calls_like(
        (40, before), (40, before | {"weight": 0.72}), (40, {"politeness": "MIXED"}), (40, {"weight": 0.48})
    )
    calls = dataset(facts.data.store.facts(), NO_FINDINGS, Settings(targets={"bald": 0.05})).select()
    text = " ".join(Page(report_html(calls)).text.split())
    assert "Tactful 0.490" in text
    assert "↓ -0.220 Lower, beyond chance" in text
    assert "Calls with a bare order Misses the target: at most 5%" in text
