import pandas as pd
import pytest

from auditors import analytics
from auditors.analytics import Filters
from auditors.analytics.pairs import likely_names, pair_of
from tests.analytics.invented import LAST_DAY, calls_like


def agent(name, bald, calls):
    return (bald, {"agent": name, "politeness": "MIXED"}), (calls - bald, {"agent": name})


def compared(a, b, *batches):
    data = calls_like(*batches).data
    return analytics.compare(data.select(Filters(agents=a)), data.select(Filters(agents=b)))


def test_a_real_difference():
    found = compared("Ann", "Bo", *agent("Ann", 48, 80), *agent("Bo", 70, 70)).differences["bald"]
    assert (found.text, found.verdict, found.better) == ("+40.0 points", "real", "A")
    assert found.sentence == "B is higher than A, and chance is unlikely to explain it. A does better."


def test_a_lone_borderline_difference_among_several_figures_is_not_called_real():
    found = compared("Ann", "Bo", *agent("Ann", 10, 100), *agent("Bo", 21, 100)).differences["bald"]
    assert found.interval[0] > 0
    assert (found.verdict, found.better) == ("unsure", None)


def test_chance_and_too_few():
    found = compared("Ann", "Bo", *agent("Ann", 10, 100), *agent("Bo", 13, 100)).differences
    assert found["bald"].sentence == "The difference could be chance."
    assert (found["effective"].sentence, found["effective"].interval_text) == ("Too few calls to tell.", "–")


def test_the_difference_is_that_of_the_figures_beside_it_even_where_the_sides_overlap():
    found = compared((), "Bo", *agent("Ann", 10, 100), *agent("Bo", 50, 100))
    bald = found.differences["bald"]
    assert (bald.a.text, bald.b.text, bald.text) == ("30.0%", "50.0%", "+20.0 points")
    assert "share 100 calls" in found.notes[1]


@pytest.mark.parametrize(("weight", "verdict"), [(0.4, "real"), (0.498, "slight")])
def test_neither_side_does_better_for_its_weight(weight, verdict):
    found = compared("Ann", "Bo", (50, {"agent": "Ann"}), (50, {"agent": "Bo", "weight": weight})).differences["weight"]
    assert (found.verdict, found.better) == (verdict, None)


def used(version, campaign, days_ago, count=5):
    started_at = pd.NaT if days_ago is None else LAST_DAY - pd.Timedelta(days=days_ago)
    return count, {"version": version, "campaign": campaign, "started_at": started_at}


@pytest.mark.parametrize(
    ("batches", "expected"),
    [
        ([used("v10", "A", None), used("v9", "A", None), used("x", "B", 1)], ["v9", "v10"]),
        ([used("zebra", "A", 30), used("aardvark", "A", 2)], ["zebra", "aardvark"]),
        ([used("v1", "A", 90, 50), used("v2", "A", 30), used("v3", "A", 2), used("big", "B", 5, 99)], ["v2", "v3"]),
    ],
)
def test_the_older_version_is_a_and_both_are_of_one_campaign(batches, expected):
    assert likely_names(calls_like(*batches), "version") == expected


def test_versions_are_compared_where_both_were_used():
    calls = calls_like(used("v1", "A", 9), used("v2", "A", 2), used("v2", "B", 2), used("v3", "C", 2))
    assert pair_of(calls, "version", "v1", "v2").b == Filters(campaigns="A", versions="v2")
    assert "No campaign used both" in pair_of(calls, "version", "v1", "v3").caveat


def test_three_calls_top_neither_end_of_a_ranking():
    calls = calls_like(
        *agent("Lucky", 0, 3),
        *agent("Unlucky", 3, 3),
        *agent("Newer", 0, 12),
        *agent("Steady", 10, 300),
        *agent("Blunt", 90, 200),
        *agent(None, 0, 500),
    )
    best = analytics.ranking(calls).rows
    assert best["group"].tolist() == ["Steady", "Newer", "Blunt", "Lucky", "Unlucky"]
    assert best["rank"].tolist() == [1, 2, 3, pd.NA, pd.NA]
    assert analytics.ranking(calls, worst_first=True).rows["group"][0] == "Blunt"


def test_outcome_by_verdict_is_worded_as_association():
    calls = calls_like(
        (80, {"outcome": "booked"}),
        (20, {"outcome": "declined"}),
        (15, {"outcome": "booked", "politeness": "MIXED"}),
        (35, {"outcome": "declined", "politeness": "MIXED"}),
        (400, {}),
    )
    table = analytics.outcomes(calls)
    assert table.rows["share"].tolist() == [0.3, 0.7, 0.8, 0.2]
    assert "goes with verdict more than chance explains" in table.sentence
    assert "not cause" in table.trust


def test_rare_outcomes_do_not_hide_what_the_common_ones_show():
    rare = [(2, {"outcome": name}) for name in ("moved", "busy", "wrong number")]
    calls = calls_like(
        (80, {"outcome": "booked"}),
        (20, {"outcome": "declined"}),
        (15, {"outcome": "booked", "politeness": "MIXED"}),
        (35, {"outcome": "declined", "politeness": "MIXED"}),
        *rare,
    )
    assert analytics.outcomes(calls).p_value < 0.001


def test_calls_with_no_wording_to_judge_make_no_association():
    alike = [
        (30, {"outcome": outcome, "politeness": verdict})
        for outcome in ("booked", "declined")
        for verdict in ("MIXED", "COURTEOUS")
    ]
    calls = calls_like(*alike, (60, {"outcome": "voicemail", "politeness": "NO_AGENT_REQUESTS"}))
    assert "could be chance" in analytics.outcomes(calls).sentence
