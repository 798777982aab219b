"""What each figure counts, on calls whose right answer is plain."""

import pandas as pd
import pytest

from auditors import analytics
from auditors.analytics import Filters
from auditors.rules.profiles import Profile
from auditors.settings import Settings
from tests.analytics.invented import calls_like, dataset, invented_facts


def counts(table):
    return {name: count for name, count in zip(table.rows["name"], table.rows["count"], strict=True) if count}


def test_calls_that_are_not_graded_or_are_stale_enter_no_rate():
    calls = calls_like(
        (1, {"politeness": "MIXED"}),
        (3, {}),
        (5, {"not_graded": "no_speech", "politeness": "NO_AGENT_REQUESTS"}),
        (2, {"politeness": "MIXED", "stale": True}),
    )
    figures = analytics.estimates(calls)
    assert (figures["bald"].text, figures["bald"].basis) == ("25.0%", "1 of 4 graded calls")
    assert figures["weight"].total == 4
    assert counts(analytics.tally(calls, "politeness")) == {"MIXED": 1, "COURTEOUS": 3}
    summary = analytics.summary(calls)
    assert summary.text == "11 calls, 4 graded"
    assert {notice.name: notice.calls for notice in summary.notices} == {"stale": 2, "not_graded": 5}


def test_no_chance_to_reply_never_counts_against_an_agent():
    calls = calls_like(
        (4, {"apology": "GRIEVANCE_UNADDRESSED", "no_chance_to_reply": True}),
        (1, {"apology": "GRIEVANCE_UNADDRESSED"}),
        (1, {"apology": "EFFECTIVE_APOLOGY"}),
    )
    figures = analytics.estimates(calls)
    assert (figures["unaddressed"].value, figures["effective"].value, figures["complaint"].count) == (0.5, 0.5, 6)
    assert counts(analytics.tally(calls, "apology"))["no_chance_to_reply"] == 4
    assert calls.count("to_review") == 1
    assert "Left out: 4 calls that ended before the agent could reply." in analytics.tally(calls, "funnel").notes


def test_an_override_is_used_and_said():
    wrong = {"machine_politeness": "MIXED", "bald": 1, "machine_apology": "PARTIAL_APOLOGY", "typology": "rote"}
    calls = calls_like((1, {**wrong, "REGRET": True, "review": "overridden"}), (1, {"review": "agreed"}))
    assert analytics.estimates(calls)["bald"].count == 0
    assert counts(analytics.tally(calls, "typologies")) == counts(analytics.tally(calls, "components")) == {}
    assert [(notice.name, notice.calls) for notice in analytics.summary(calls).notices] == [("overridden", 1)]


def test_the_funnel_narrows_step_by_step():
    verdicts = ["GRIEVANCE_UNADDRESSED", "NON_APOLOGY", "PARTIAL_APOLOGY", "EFFECTIVE_APOLOGY", "NO_GRIEVANCE"]
    calls = calls_like(*((count, {"apology": verdict}) for count, verdict in enumerate(verdicts, 1)))
    assert analytics.tally(calls, "funnel").rows["count"].tolist() == [10, 9, 7, 4]


def test_strategies_are_counted_in_calls_and_in_requests():
    calls = calls_like((2, {"please": 3}), (2, {}), (6, {"requests": 0, "politeness": "NO_AGENT_REQUESTS"}))
    please = analytics.tally(calls, "strategies").rows.set_index("name").loc["please"]
    assert please[["count", "total", "share", "requests"]].tolist() == [2, 4, 0.5, 6]


def test_undated_calls_stay_in_totals_and_are_counted_beside_time_charts():
    calls = calls_like((12, {}), (3, {"started_at": pd.NaT}))
    assert analytics.tally(calls, "politeness").rows["count"].sum() == 15
    over_time = analytics.tally(calls, "politeness", "time")
    assert over_time.rows["count"].sum() == 12
    assert "Not drawn: 3 calls without a date." in over_time.notes
    assert over_time.problem.startswith("Too few calls for a trend")


@pytest.mark.parametrize(
    ("calls", "days", "breakdown", "grain"),
    [
        (50, 5, "politeness", "day"),
        (2000, 28, "politeness", "day"),
        (2000, 28, "strategies", "week"),
        (300, 28, "politeness", "week"),
        (300, 84, "politeness", "week"),
        (300, 84, "answers", "month"),
        (5000, 700, "politeness", "month"),
    ],
)
def test_the_grain_of_time_suits_the_calls(calls, days, breakdown, grain):
    assert analytics.tally(dataset(invented_facts(calls, days=days)).select(), breakdown, "time").by == grain


def test_many_groups_are_cut_to_the_largest_and_it_is_said():
    facts = invented_facts(5000, agents=200)
    table = analytics.series(dataset(facts).select(), "bald", "agent")
    assert sorted(table.rows["total"], reverse=True) == facts["agent"].value_counts().head(40).tolist()
    assert table.notes[0].startswith("The 40 largest of 200 agents")


def test_weights_are_the_means_that_pandas_gives():
    facts = invented_facts(500, gaps=0.05)
    calls, current = dataset(facts).select(), facts.query("not stale").groupby("campaign")
    assert analytics.series(calls, "weight", "campaign").rows["value"][:5].tolist() == pytest.approx(
        current["weight"].mean().tolist()
    )
    hedges = analytics.weight_drivers(calls, "campaign").rows.query("name == 'hedges'")
    assert hedges["value"][:5].tolist() == pytest.approx(current["hedges"].mean().tolist())


def test_the_neutral_line_follows_the_campaigns_profiles():
    own = {"own": Profile(midpoint=0, scale="signed")}
    data = dataset(invented_facts(100), settings=Settings(profiles=own, campaign_profiles={"Campaign 001": "own"}))
    tables = [
        analytics.weight_distribution(data.select(Filters(campaigns=names)))
        for names in ("Campaign 000", "Campaign 001", ())
    ]
    assert [table.neutral for table in tables] == [0.269, 0.5, None]
    assert "different weight profiles" in tables[2].notes[0]


def test_no_calls_give_a_reason_and_no_error():
    calls = dataset(invented_facts(0)).select()
    tables = [
        analytics.tally(calls, "strategies"),
        analytics.tally(calls, "answers", "time"),
        analytics.series(calls, "weight", "campaign"),
        analytics.ranking(calls),
        analytics.outcomes(calls),
        analytics.weight_distribution(calls),
        analytics.weight_drivers(calls, "agent"),
    ]
    assert all(table.problem for table in tables)
    assert analytics.overview(calls).headlines["weight"].now.text == "–"
    assert analytics.page_of(calls).keys == []
    assert analytics.page_of(calls).reviewed == []
    assert analytics.agreement(calls).by_verdict.empty
    assert {found.verdict for found in analytics.compare(calls, calls).differences.values()} == {"too_few"}


def test_rounding_never_hides_a_call():
    assert [analytics.percent(share) for share in (0, 1e-5, 0.99999, 1)] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]


def test_a_campaign_without_any_date_has_no_row_over_time():
    dated = {"campaign": "Dated", "started_at": pd.Timestamp("2026-03-02", tz="UTC")}
    calls = calls_like((30, dated), (30, {"campaign": "Undated", "started_at": pd.NaT}))
    data = analytics.trends(calls, "bald")
    assert set(data.rows["label"]) == {"Dated"}
    assert data.notes == ["Not drawn: 30 calls without a date."]
