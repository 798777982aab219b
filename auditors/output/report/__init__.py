"""One HTML file of headlines, changes, charts and top fixes. It holds no script and asks nothing of the network."""

from datetime import datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

import jinja2

from auditors import analytics, labels
from auditors.analytics import ChartData, Selection
from auditors.analytics.days import day_text, span_text
from auditors.analytics.recurring import KINDS, recurring
from auditors.coaching.findings import FORBIDDEN
from auditors.output.charts.svg import svg

_PAGE_WIDTH, _COLUMN_WIDTH = 820, 400
_FIXES_OF_A_KIND = 4
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class _Figure(NamedTuple):
    title: str
    data: ChartData
    svg: str  # empty if the data has a problem
    wide: bool


def report_html(calls: Selection, *, sample: bool = False) -> str:
    """The report on these calls. `sample` marks them as invented."""
    filters, overview = calls.filters, analytics.overview(calls)
    return _TEMPLATES.get_template("report.html").render(
        scope=filters.describe(),
        dates=calls.span and span_text(*calls.span),
        timezone=filters.timezone,
        made=day_text(datetime.now(ZoneInfo(filters.timezone)).date()),
        sample=sample,
        summary=analytics.summary(calls),
        overview=overview,
        today=analytics.today(calls),
        measures=analytics.shown_measures(calls, *([overview.periods.before] if overview.periods else [])),
        pass_rates=analytics.pass_rates(calls),
        fixes={
            **({"Never say this": forbidden} if (forbidden := recurring(calls, FORBIDDEN, _FIXES_OF_A_KIND)) else {}),
            "Bare orders": recurring(calls, ["bald"], _FIXES_OF_A_KIND),
            "Weak apologies": recurring(calls, ["weak_apology", "deflection"], _FIXES_OF_A_KIND),
        },
        sections=_sections(calls) if calls.count("graded") else {},
        kinds=KINDS,
        labels=labels,
        counted=labels.counted,
        caution=analytics.CAUTION,
    )


def _sections(calls: Selection) -> dict[str, list[_Figure]]:
    # A report on one campaign has more to say about its agents.
    one_campaign = len(calls.names("campaign")) == 1
    by: Literal["agent", "campaign"] = "agent" if one_campaign and len(calls.names("agent")) > 1 else "campaign"
    return {
        "Conduct": [
            _figure(analytics.tally(calls, "conduct", by), wide=True),
            _figure(analytics.tally(calls, "misconduct")),
            _figure(analytics.tally(calls, "signals")),
        ],
        "How we ask": [
            _figure(analytics.tally(calls, "politeness", by), wide=True),
            _figure(analytics.trends(calls, "bald", by), wide=True, also=f"{by} and "),
            _figure(analytics.series(calls, "bald")),
            _figure(analytics.tally(calls, "strategies")),
        ],
        "How we answer complaints": [
            _figure(analytics.tally(calls, "answers", by), wide=True),
            _figure(analytics.series(calls, "effective")),
            _figure(analytics.tally(calls, "components")),
            _figure(analytics.tally(calls, "funnel")),
            _figure(analytics.tally(calls, "typologies")),
        ],
        "How deferential we are": [
            _figure(analytics.series(calls, "weight")),
            _figure(analytics.series(calls, "weight", by)),
        ],
    }


def _figure(data: ChartData, wide: bool = False, also: str = "") -> _Figure:
    title = data.title if data.by == "all" else f"{data.title}, by {also}{data.by}"
    return _Figure(title, data, "" if data.problem else svg(data, _PAGE_WIDTH if wide else _COLUMN_WIDTH), wide)
