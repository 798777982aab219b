from datetime import date

import pandas as pd
import pytest

from auditors import analytics
from auditors.analytics import Filters
from auditors.settings import Settings
from tests.analytics.invented import CHECK, LAST_DAY, calls_like, dataset, invented_facts

THREAT = {"conduct": "ABUSIVE", "threat": True}
SEEN = {"review": "agreed", "conduct_reviewed": True}
MESSAGE = {"not_graded": "no_known_agent", "conduct": None, "do_not_call": True}
FAILED = {"checks": 1, "failed_checks": 1}


@pytest.mark.parametrize(
    ("call", "today", "queued"),
    [
        (THREAT, True, True),
        (THREAT | SEEN, False, False),
        (THREAT | {"review": "agreed"}, True, True),  # a review that never saw the conduct
        (THREAT | {"stale": True}, True, True),
        ({"at_risk": True}, True, True),
        ({"legal": True}, True, True),
        (MESSAGE, True, True),
        ({"wants_human": True}, False, False),
        ({"conduct": "RUDE"}, False, True),
        (FAILED, False, True),
        (FAILED | THREAT | SEEN, False, True),  # the check came after the review
        (FAILED | SEEN | {"failed_check_reviewed": True}, False, False),
    ],
)
def test_which_calls_wait_for_someone(call, today, queued):
    calls = calls_like((1, call))
    assert (calls.count("today"), calls.count("to_review")) == (today, queued)


def test_no_filter_hides_a_waiting_call_in_silence():
    old, undated = {"started_at": LAST_DAY - pd.Timedelta(days=90)}, {"started_at": pd.NaT}
    north = [(1, call | {"campaign": "North"}) for call in (THREAT, THREAT | old, MESSAGE | undated, {})]
    data = calls_like(*north, (2, {"legal": True, "campaign": "South"})).data
    today = analytics.today(data.select(Filters("North", start=date(2026, 12, 1))))
    assert today.text == "3 calls need someone today"
    assert [part.text for part in (*today.reasons, *today.notices)] == [
        "Abusive: 2",
        "Do not call: 1",
        "Includes 2 outside the chosen dates.",
        "Includes 1 not graded.",
        "2 more outside these filters, so 5 in all.",
    ]


def test_waiting_calls_head_the_list_until_they_are_reviewed():
    worst_otherwise = THREAT | SEEN | FAILED | {"apology": "NON_APOLOGY", "politeness": "MIXED", "bald": 99}
    rest = [{"conduct": "RUDE"}, {"apology": "NON_APOLOGY", "politeness": "MIXED"}, {}, {"at_risk": True} | SEEN]
    order = [{"at_risk": True}, THREAT, {"legal": True}, MESSAGE, worst_otherwise, *rest]
    calls = calls_like(*((1, call) for call in reversed(order)))
    assert analytics.ordered_keys(calls).tolist() == [9, 8, 7, 6, 5, 4, 3, 1, 2]
    assert analytics.page_of(calls).today == [9, 8, 7, 6]
    assert analytics.ordered_keys(calls.data.select(Filters(having="to_review")), "queue").tolist()[:4] == [9, 8, 7, 6]


def test_overrides_and_dismissals_count():
    both = {"machine_conduct": "ABUSIVE", "threat": True, "blame": True}
    dismissed = {"machine_legal": True}
    calls = calls_like(*((1, both | {"conduct": name}) for name in ("ABUSIVE", "RUDE", "CIVIL")), (1, dismissed))
    found = analytics.estimates(calls)
    assert [found[name].count for name in ("abusive", "rude", "threat", "blame", "legal")] == [1, 1, 1, 2, 0]


def test_a_signal_without_a_grade_is_found_but_enters_no_rate():
    calls = calls_like((1, MESSAGE), (1, {"do_not_call": True}), (2, {}))
    assert calls.count("do_not_call") == 2
    assert analytics.estimates(calls)["do_not_call"].basis == "1 of 3 graded calls"


def test_a_signal_is_never_held_against_an_agent():
    before = {"started_at": LAST_DAY - pd.Timedelta(days=1)}
    ann, bob = {"agent": "Ann"}, {"agent": "Bob"}
    calls = calls_like((90, ann | before), (900, bob | before), (90, ann | {"legal": True}), (900, bob))
    assert [(change.measure.name, change.by, change.also) for change in analytics.overview(calls).changes] == [
        ("legal", "all", ())
    ]
    difference = analytics.compare(*(calls.data.select(Filters(agents=name)) for name in ("Ann", "Bob"))).differences
    assert (difference["legal"].verdict, difference["legal"].better) == ("real", None)
    assert difference.keys().isdisjoint(["at_risk", "threat", "failed_check"])


def test_a_checks_pass_rate_is_of_the_calls_that_it_applies_to():
    facts = invented_facts(500, incidents=0.2)
    calls = dataset(facts, settings=Settings(checks=[CHECK])).select()
    (rate,) = analytics.pass_rates(calls)
    assert 0 < rate.failed == facts["failed_checks"].sum() < rate.total == facts["checks"].sum() < 500
    assert len(calls.data.select(rate.filters)) == rate.failed


def test_agreement_on_conduct_leaves_out_reviews_that_never_saw_it():
    overruled = {"machine_conduct": "ABUSIVE", "review": "overridden", "conduct_reviewed": True}
    table = analytics.agreement(calls_like((1, THREAT | SEEN), (1, overruled), (5, THREAT | {"review": "agreed"})))
    assert table.by_verdict.query("name == 'ABUSIVE'")[["count", "agreed"]].to_numpy().tolist() == [[2, 1]]
