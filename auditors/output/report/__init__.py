"""One HTML file of headlines, changes, charts and top fixes. It holds no script and asks nothing of the network."""

from datetime import datetime
from functools import partial
from typing import Any, Literal
from zoneinfo import ZoneInfo

import jinja2

from auditors import analytics, labels
from auditors.analytics import ChartData, Selection
from auditors.analytics.days import day_text, span_text
from auditors.analytics.recurring import KINDS, recurring
from auditors.analytics.scorecards import target_for, weight_in_words
from auditors.coaching.findings import FORBIDDEN
from auditors.output.report.figures import Figure, figure
from auditors.text.printable import printable

_FIXES_OF_A_KIND = 4
_MOST_NAMES = 200  # rows of one figure, which runs on over the pages


def _printed(value: Any) -> Any:
    return printable(value) if type(value) is str else value


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, "templates"),
    autoescape=True,
    finalize=_printed,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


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
        target_for=partial(target_for, calls=calls),
        weight_in_words=partial(weight_in_words, calls=calls),
        kinds=KINDS,
        labels=labels,
        counted=labels.counted,
        caution=analytics.CAUTION,
    )


def _sections(calls: Selection) -> dict[str, list[list[Figure]]]:
    """Each section's rows, of one figure or of two abreast."""
    # A report on one campaign has more to say about its agents.
    one_campaign = len(calls.names("campaign")) == 1
    by: Literal["agent", "campaign"] = "agent" if one_campaign and len(calls.names("agent")) > 1 else "campaign"
    tally, series = partial(analytics.tally, calls, limit=_MOST_NAMES), partial(analytics.series, calls)
    sections: dict[str, list[list[ChartData]]] = {
        "Conduct": [[tally("conduct", by)], [tally("misconduct"), tally("signals")]],
        "How we ask": [
            [tally("politeness", by)],
            [analytics.trends(calls, "bald", by, _MOST_NAMES)],
            [series("bald"), tally("strategies")],
        ],
        "How we answer complaints": [
            [tally("answers", by)],
            [series("effective"), tally("components")],
            [tally("funnel"), tally("typologies")],
        ],
        "How deferential we are": [[series("weight")], [series("weight", by, _MOST_NAMES)]],
    }
    return {heading: [[figure(data, by) for data in row] for row in rows] for heading, rows in sections.items()}
