"""Everyone on every measure, as a table in which each figure is a link.

It is plain HTML, since `st.dataframe` keeps its order out of the URL, takes Tab for a click, and does not print.
"""

from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from auditors.analytics import Filters, Measure, Selection
from auditors.analytics.dimensions import dimension_text, dimension_title
from auditors.analytics.estimation import FEWEST_CALLS
from auditors.analytics.scorecards import Row, Score, Scorecard, scorecard
from auditors.analytics.tallies import neutral_weight
from auditors.analytics.wording import weight_words
from auditors.labels import TRENDS, counted
from auditors.output.exports import MEDIA_TYPES
from auditors.output.scorecards import scorecard_csv
from auditors.store import acting_as
from dashboard.access import reviewer
from dashboard.components.address import number_in_url, params_of, set_filters
from dashboard.components.markup import div, element, note
from dashboard.components.navigation import link
from dashboard.components.view import View
from dashboard.components.widgets import download_button, mirroring, switch

TABLE_PARAMS = ("by", "sort", "order")
_ROWS = 50

# Streamlit follows an address as it does after Back, which spares loading all of it again.
_FOLLOW_IN_PLACE = """<script>window.followsScorecard ??= !document.addEventListener("click", (event) => {
  const link = event.target.closest(".scorecard a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.closest(link.closest("thead") ? ".scorecard" : '[data-testid="stMain"]').scrollTo({top: 0});
  history.pushState({}, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
})</script>"""


def scorecard_panel(view: View) -> None:
    """The table, with the choice of its rows, its legend and its download."""
    calls, filters = view.calls, view.filters
    kinds = sorted((by for by in view.data.dimensions if any(calls.names(by))), key=_people_then_teams) or ["campaign"]
    state = {name: st.query_params.get(name) for name in TABLE_PARAMS}
    by = next((kind for kind in kinds if kind == state["by"]), kinds[0])
    column, descending = state["sort"] or "name", state["order"] == "down"
    card = scorecard(calls, by).in_order(column, descending=descending)
    with st.container(horizontal=True, vertical_alignment="center", key="scorecard_tools"):
        titles = {kind: f"By {dimension_text(kind)}" for kind in kinds}
        choose = mirroring("team_by", by, lambda kind: set_filters(filters, **state | {"by": kind}))
        if len(kinds) > 1:
            switch("Rows", titles, wrap=True, **choose)
        st.space("stretch")
        link(
            "settings",
            "Change targets" if card.targets else "Set targets",
            Filters(),
            icon=":material/flag:",
            tab="Targets",
        )
        _download(view, by, column, descending)
    shown = number_in_url("rows") or _ROWS
    st.html(_Table(card, calls, column, descending).html(shown))
    st.html(_FOLLOW_IN_PLACE, unsafe_allow_javascript=True)
    if len(card.rows) > shown:
        more = f"The first {shown:,} of {len(card.rows):,}. Show more"
        link("team", more, filters, **state, rows=shown + 3 * _ROWS)
    st.html(_legend(card, calls))
    if not view.has("agent"):
        st.caption("No call names its agent. An `agent` column, or a roster by call id, gives each person a row.")


def _people_then_teams(by: str) -> tuple[bool, bool]:
    return by != "agent", dimension_text(by) != "team"


def _download(view: View, by: str, column: str, descending: bool) -> None:
    later = view.later()

    @acting_as(reviewer())  # the file is made in a thread that knows no visitor
    def made() -> bytes:
        now = later()
        now.store.record("downloaded", f"a scorecard on {counted(len(now.calls))}")
        return scorecard_csv(scorecard(now.calls, by).in_order(column, descending=descending))

    download_button("Download", made, "scorecard.csv", MEDIA_TYPES["csv"])


def _legend(card: Scorecard, calls: Selection) -> Markup:
    parts = [
        "Click a heading to sort, a name to look closer, or a figure for its calls.",
        " “Worse” and “Better” are against all the others, where chance is unlikely to explain it.",
        f" A figure on fewer than {FEWEST_CALLS} calls is too few to go by, and sorts last.",
    ]
    if sum(row.calls for row in card.rows) > len(calls):
        parts.append(
            " A call that was handed over counts in each row for that part of it: a complaint for whoever heard it,"
            " and its apology for whoever made it."
        )
    if card.targets:
        parts += [" ", element("span", "missed", "Shaded"), " figures miss the target."]
    return note(*parts)


def _anchor(page: str, filters: Filters, *children: object, title: str = "", **extra: object) -> Markup:
    return element("a", "", *children, href=f"{page}?{urlencode(params_of(filters, **extra), True)}", title=title)


class _Table:
    def __init__(self, card: Scorecard, calls: Selection, column: str, descending: bool) -> None:
        self._card, self._filters, self._neutral = card, calls.filters, neutral_weight(calls)
        self._column, self._descending = column, descending

    def html(self, most: int) -> Markup:
        card = self._card
        headings = [self._heading("name", dimension_title(card.by)), self._heading("calls", "Calls")]
        headings += [self._heading(name, measure.label, measure) for name, measure in card.measures.items()]
        targets = [element("td", "", name in card.targets and card.targets[name].text) for name in card.measures]
        target_row = element("tr", "", element("th", "", "Target", scope="row"), element("td", ""), *targets)
        table = element(
            "table",
            "",
            element("thead", "", element("tr", "", *headings)),
            element("tbody", "yardsticks", bool(card.targets) and target_row, self._row(card.floor, card.floor.label)),
            element("tbody", "rows", *(self._row(row, self._name(row)) for row in card.rows[:most])),
        )
        return div("scorecard", table, role="region", tabindex="0", **{"aria-label": "Scorecard"})

    def _heading(self, column: str, label: str, measure: Measure | None = None) -> Markup:
        """The first click on a measure brings the worst to the top."""
        is_sorted = column == self._column
        down = not self._descending if is_sorted else column != "name" and not (measure and measure.higher_is_better)
        state = {"by": self._card.by, "sort": column, "order": "down" if down else "up"}
        arrow = is_sorted and element("span", "", " ↓" if self._descending else " ↑", **{"aria-hidden": "true"})
        order = is_sorted and ("descending" if self._descending else "ascending")
        anchor = _anchor("team", self._filters, label, arrow, title=measure.meaning if measure else "", **state)
        return element("th", "", anchor, scope="col", **{"aria-sort": order})

    def _name(self, row: Row) -> Markup:
        """An agent leads to their own view, and any other group to its agents."""
        name = element("bdi", "users-text", row.label)
        return _anchor("calls" if self._card.by == "agent" and not row.name else "team", row.filters, name)

    def _row(self, row: Row, name: object) -> Markup:
        calls = element("td", "", _anchor("calls", row.filters, f"{row.calls:,}"))
        scores = (self._cell(row.scores[measure]) for measure in self._card.measures)
        return element("tr", "", element("th", "", name, scope="row"), calls, *scores)

    def _cell(self, score: Score) -> Markup:
        estimate, standing = score.estimate, score.against_the_rest
        if not estimate.total:
            return element("td", "few", "–", title=estimate.basis.capitalize())
        figure, basis = estimate.text, f"{estimate.count:,} of {estimate.total:,}"
        if not estimate.measure.is_rate:
            in_words = self._neutral is not None and weight_words(estimate.value, self._neutral)
            figure, basis = (in_words, figure) if in_words else (figure, "")
        remarks = [
            div("basis", basis),
            estimate.too_few and div("basis", "too few"),
            standing and div(f"standing {standing}", TRENDS[standing].text),
            score.misses_target and element("span", "for-readers", "Misses the target"),
        ]
        title = f"{estimate.basis}. 95% interval {estimate.interval_text}."
        shown = _anchor("calls", estimate.filters, figure) if estimate.count else figure
        classes = "few" if estimate.too_few else "missed" if score.misses_target else ""
        return element("td", classes, shown, *remarks, title=title)
