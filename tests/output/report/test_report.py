from datetime import UTC, datetime
from html.parser import HTMLParser

import altair as alt
import pytest

from auditors.analytics import Dataset, Filters
from auditors.call import Call, Turn
from auditors.output.report import report_html
from auditors.store import Store

NAME = '</text></svg><script src="//x.invalid/a"></script>'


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


def test_it_does_not_depend_on_altairs_global_data_transformer(data):
    with alt.data_transformers.enable("default", max_rows=1):
        assert "<svg" in report_html(data.select())
