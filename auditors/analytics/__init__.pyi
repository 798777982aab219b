from .association import outcomes as outcomes
from .changes import Change as Change
from .comparison import Difference as Difference, compare as compare
from .conditions import CONDITIONS as CONDITIONS, FACETS as FACETS, condition_text as condition_text
from .conditions import check_condition as check_condition
from .conduct import PassRate as PassRate, Today as Today, pass_rates as pass_rates, today as today
from .dataset import Dataset as Dataset, Selection as Selection
from .dimensions import dimension_text as dimension_text, dimension_title as dimension_title
from .dimensions import name_text as name_text
from .estimation import Estimate as Estimate, estimates as estimates, shown_measures as shown_measures
from .field_scores import score_fields as score_fields, scores as scores
from .filters import PARAMS as PARAMS, Filters as Filters
from .groups import By as By
from .headlines import Headline as Headline, Overview as Overview, overview as overview
from .listing import ORDERS as ORDERS, Neighbours as Neighbours, Order as Order, lowest_turns as lowest_turns
from .listing import neighbours as neighbours, ordered_keys as ordered_keys, page_of as page_of
from .measures import MEASURES as MEASURES, Measure as Measure
from .notices import summary as summary
from .rankings import ranking as ranking
from .reviewers import agreement as agreement
from .tallies import BREAKDOWNS as BREAKDOWNS, ChartData as ChartData, Series as Series, Tally as Tally
from .tallies import check_tally as check_tally, series as series, tally as tally, trends as trends
from .true_rates import Audit as Audit, TrueRate as TrueRate, audit as audit, auditable as auditable
from .two_periods import periods as periods
from .weights import weight_distribution as weight_distribution, weight_drivers as weight_drivers
from .wording import CAUTION as CAUTION, percent as percent
