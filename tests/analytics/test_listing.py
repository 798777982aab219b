import pandas as pd
import pytest

from auditors import analytics
from auditors.analytics import ORDERS, Filters
from tests.analytics.invented import LAST_DAY, calls_like, dataset, invented_facts


def test_worst_first():
    best_first = [
        {"not_graded": "no_speech"},
        {"apology": "GRIEVANCE_UNADDRESSED", "no_chance_to_reply": True},
        {"lowest_weight": 0.1},
        {"possible_grievances": 1},
        {"politeness": "MIXED", "bald": 1},
        {"politeness": "MIXED", "bald": 2},
        {"apology": "PARTIAL_APOLOGY"},
        {"politeness": "BALD_REQUESTS_DETECTED", "bald": 400},
        {"apology": "GRIEVANCE_UNADDRESSED"},
        {"apology": "NON_APOLOGY", "politeness": "MIXED", "bald": 1},
    ]
    calls = calls_like(*((1, call) for call in best_first))
    assert analytics.ordered_keys(calls).tolist() == list(range(10, 0, -1))


def test_undated_calls_come_last_in_both_orders_of_time():
    calls = calls_like((1, {"started_at": pd.NaT}), (1, {"started_at": LAST_DAY - pd.Timedelta(seconds=1)}), (1, {}))
    assert analytics.ordered_keys(calls, "newest").tolist() == [3, 2, 1]
    assert analytics.ordered_keys(calls, "oldest").tolist() == [2, 3, 1]


@pytest.mark.parametrize("order", ORDERS)
def test_pages_and_neighbours_walk_the_same_list(order):
    calls = dataset(invented_facts(120, gaps=0.1)).select(Filters(having="requests"))
    keys = analytics.ordered_keys(calls, order).tolist()
    pages = [analytics.page_of(calls, number, 25, order) for number in range(1, analytics.page_of(calls).pages + 1)]
    assert [key for page in pages for key in page.keys] == keys
    assert analytics.page_of(calls, 999, 25, order) == pages[-1]
    padded = [None, *keys, None]
    for position, key in enumerate(keys, 1):
        assert analytics.neighbours(calls, key, order) == (
            padded[position - 1],
            padded[position + 1],
            position,
            len(keys),
        )


def test_the_queue_goes_on_from_a_call_that_was_just_overridden():
    cleared = {"machine_politeness": "MIXED", "bald": 1, "review": "overridden"}
    calls = calls_like((1, {"apology": "NON_APOLOGY"}), (1, cleared), (1, {"possible_grievances": 1}), (1, {}))
    queue = calls.data.select(Filters(having="to_review"))
    assert analytics.neighbours(queue, 2, "queue") == (1, 3, None, 2)
    assert analytics.ordered_keys(calls, "worst").tolist() == [1, 3, 2, 4]
    assert analytics.page_of(calls).reviewed == [2]
    assert analytics.neighbours(queue, 99) == (None, None, None, 2)


def test_a_walk_through_the_list_is_not_upset_by_an_override():
    bald = {"politeness": "MIXED", "bald": 1}
    cleared = {"machine_politeness": "MIXED", "bald": 1, "review": "overridden"}
    before, after = (calls_like((1, first), (3, bald), (1, {})) for first in (bald, cleared))
    ranks = {}
    assert analytics.neighbours(before, 1, ranks=ranks) == (None, 2, 1, 5)
    assert analytics.neighbours(after, 1).position == 4
    walked = [analytics.neighbours(after, key, ranks=ranks) for key in (1, 2, 4)]
    assert walked == [(None, 2, 1, 5), (1, 3, 2, 5), (3, 5, 4, 5)]
