"""Every figure of the dashboard and the report, each defined once, over a store's table of facts."""

from auditors.analytics.agreement import Agreement, agreement
from auditors.analytics.changes import Change
from auditors.analytics.comparison import Comparison, Difference, compare
from auditors.analytics.conditions import CONDITIONS, FACETS, condition_text
from auditors.analytics.dataset import Dataset, Selection
from auditors.analytics.filters import PARAMS, Filters, name_text
from auditors.analytics.groups import By
from auditors.analytics.listing import (
    ORDERS,
    Neighbours,
    Order,
    Page,
    call_rows,
    lowest_turns,
    neighbours,
    ordered_keys,
    page_of,
)
from auditors.analytics.measures import FEWEST_CALLS, MEASURES, Estimate, Measure, estimates
from auditors.analytics.outcomes import Outcomes, outcomes
from auditors.analytics.overview import Headline, Overview, overview
from auditors.analytics.periods import Periods, periods
from auditors.analytics.ranking import ranking
from auditors.analytics.summary import Notice, Summary, summary
from auditors.analytics.tallies import BREAKDOWNS, ChartData, Series, Tally, series, tally, trends
from auditors.analytics.weights import weight_distribution, weight_drivers
from auditors.analytics.wording import CAUTION, TRUST, percent
from auditors.labels import counted

__all__ = [
    "BREAKDOWNS",
    "CAUTION",
    "CONDITIONS",
    "FACETS",
    "FEWEST_CALLS",
    "MEASURES",
    "ORDERS",
    "PARAMS",
    "TRUST",
    "Agreement",
    "By",
    "Change",
    "ChartData",
    "Comparison",
    "Dataset",
    "Difference",
    "Estimate",
    "Filters",
    "Headline",
    "Measure",
    "Neighbours",
    "Notice",
    "Order",
    "Outcomes",
    "Overview",
    "Page",
    "Periods",
    "Selection",
    "Series",
    "Summary",
    "Tally",
    "agreement",
    "call_rows",
    "compare",
    "condition_text",
    "counted",
    "estimates",
    "lowest_turns",
    "name_text",
    "neighbours",
    "ordered_keys",
    "outcomes",
    "overview",
    "page_of",
    "percent",
    "periods",
    "ranking",
    "series",
    "summary",
    "tally",
    "trends",
    "weight_distribution",
    "weight_drivers",
]
