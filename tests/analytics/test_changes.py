from datetime import date

import pandas as pd
import pytest

from auditors import analytics
from auditors.analytics import Filters
from tests.analytics import simulation
from tests.analytics.invented import LAST_DAY, calls_like, dataset, invented_facts

EARLIER = LAST_DAY - pd.Timedelta(days=50)


def team(before, now, calls=200, **names):
    """The batches of a team that had a bare order in `before` of its calls, and then in `now`."""
    return [
        (count, {**names, "started_at": day, "politeness": verdict, "weight": weight})
        for day, bald in ((EARLIER, before), (LAST_DAY, now))
        for count, verdict, weight in ((bald, "MIXED", 0.2), (calls - bald, "COURTEOUS", 0.5))
    ]


def listed(*batches):
    return [(c.where, c.measure.name, c.worse) for c in analytics.overview(calls_like(*batches)).changes]


@pytest.mark.parametrize(
    ("days", "chosen", "expected"),
    [
        (84, {}, "30 Nov to 27 Dec 2026, against 2 Nov to 29 Nov 2026"),
        (15, {}, "21 Dec to 27 Dec 2026, against 14 Dec to 20 Dec 2026"),
        (2, {}, "27 Dec 2026, against 26 Dec 2026"),
        (84, {"start": date(2026, 12, 18)}, "18 Dec to 27 Dec 2026, against 8 Dec to 17 Dec 2026"),
        (84, {"end": date(2026, 11, 29)}, "2 Nov to 29 Nov 2026, against 5 Oct to 1 Nov 2026"),
    ],
)
def test_the_period_ends_at_the_latest_call_or_the_chosen_day(days, chosen, expected):
    assert analytics.periods(dataset(invented_facts(2000, days=days)).select(Filters(**chosen))).text == expected


def test_a_few_dated_calls_do_not_stand_for_many_undated_ones():
    seen = analytics.overview(calls_like(*team(1, 1, calls=5), (90, {"started_at": pd.NaT})))
    assert (seen.headlines["bald"].now.basis, seen.headlines["bald"].verdict) == ("2 of 100 graded calls", "no_period")


def test_headlines_say_whether_a_difference_is_real():
    def bald(*batches):
        return analytics.overview(calls_like(*batches)).headlines["bald"]

    assert (bald(*team(20, 60)).verdict, bald(*team(20, 60)).difference_text) == ("worse", "+20.0 points")
    assert bald(*team(60, 20)).verdict == "better"
    assert bald(*team(20, 26)).verdict == "chance"
    assert (bald(*team(0, 3, calls=3)).verdict, bald(*team(0, 3, calls=3)).difference_text) == ("too_few", None)


def test_one_campaigns_slip_is_listed_once_with_its_overlaps():
    calls = calls_like(
        *team(20, 90, campaign="Billing", agent="Ann", version="b"),
        *team(20, 90, campaign="Billing", agent="Bo", version="b"),
        *team(20, 20, campaign="Renewals", agent="Cy", version="r"),
    )
    (change,) = analytics.overview(calls).changes
    assert (change.where, change.text) == ("Campaign Billing", "Calls with a bare order rose from 10.0% to 45.0%")
    assert {overlap.where for overlap in change.also} >= {"All calls", "Agent Ann", "Agent Bo", "Version b"}
    assert "Politeness weight moved with it." in change.detail
    assert len(calls.data.select(change.filters)) == 180


def test_one_agents_slip_is_laid_on_the_agent_and_not_the_campaign():
    assert listed(
        *team(20, 120, campaign="Billing", agent="Ann"),
        *team(20, 20, campaign="Billing", agent="Bo"),
        *team(20, 20, campaign="Renewals", agent="Cy"),
    ) == [("Agent Ann", "bald", True)]


def test_a_change_everywhere_is_one_change():
    teams = [batch for name in "ABCDE" for batch in team(20, 70, campaign=name)]
    assert listed(*teams) == [("All calls", "bald", True)]


def test_separate_changes_are_all_listed_and_the_worse_come_first():
    steady = [batch for name in "DEFGHI" for batch in team(20, 20, campaign=name)]
    moved = [*team(150, 10, campaign="A"), *team(20, 70, campaign="B"), *team(20, 110, campaign="C")]
    assert listed(*moved, *steady) == [
        ("Campaign C", "bald", True),
        ("Campaign B", "bald", True),
        ("Campaign A", "bald", False),
    ]


def test_a_change_under_a_filter_bears_its_name():
    data = calls_like(*team(20, 90, campaign="Billing"), *team(20, 20, campaign="Renewals")).data
    assert [c.where for c in analytics.overview(data.select(Filters(campaigns="Billing"))).changes] == [
        "Campaign Billing"
    ]


def test_a_fall_in_weight_is_lower_and_not_worse():
    seen = analytics.overview(calls_like((99, {"started_at": EARLIER}), (99, {"weight": 0.4})))
    assert [(change.direction, change.worse) for change in seen.changes] == [("lower", False)]
    assert seen.headlines["weight"].verdict_text == "Lower, beyond chance"


@pytest.mark.slow
def test_the_overview_and_compare_agree_on_every_change():
    """The changes are drawn near the edge of what counts as real, where two tests would part."""
    verdicts = set()
    for seed in range(40):
        facts = invented_facts(1200, seed, campaigns=2, agents=2, versions=1, days=56, incidents=0.05)
        slipped = (facts["started_at"] > LAST_DAY - pd.Timedelta(days=27)) & (facts.index % 22 == 0)
        facts.loc[slipped, ["politeness", "conduct"]] = ["MIXED", "RUDE"]
        data = dataset(facts)
        seen = analytics.overview(data.select())
        listed = [each for change in seen.changes for each in (change, *change.also)]
        for name, difference in analytics.compare(seen.periods.before, seen.periods.now).differences.items():
            headline, is_real = seen.headlines[name], difference.verdict == "real"
            assert headline.verdict == (
                difference.measure.direction(difference.difference) if is_real else difference.verdict
            )
            assert is_real == any((change.by, change.measure.name) == ("all", name) for change in listed)
            verdicts.add(difference.verdict)
        for change in listed:
            confirmed = analytics.compare(data.select(change.before.scope), data.select(change.now.scope))
            assert confirmed.differences[change.measure.name].verdict == "real"
    assert verdicts >= {"real", "unsure", "chance"}


def test_a_new_prompt_version_is_named():
    batches = [(n, {**call, "version": "v1" if call["started_at"] == EARLIER else "v2"}) for n, call in team(20, 90)]
    (change,) = analytics.overview(calls_like(*batches)).changes
    assert change.new_versions == ("v2",)


@pytest.mark.slow
def test_false_alarms_are_rare():
    assert simulation.share_of_visits(simulation.Scenario(300, 5, 12, 3), 120) < 0.05


@pytest.mark.slow
def test_a_doubled_rate_is_found_overall():
    assert simulation.share_of_visits(simulation.Scenario(300, 5, 12, 3, "all"), 120) >= 0.8


@pytest.mark.slow
def test_a_doubled_rate_stands_out_in_one_of_sixty_campaigns():
    """A rise of 8.2 points is passed in four draws of five. The full simulation is too slow to run here."""
    steady = [batch for number in range(59) for batch in team(50, 50, calls=500, campaign=str(number))]
    assert listed(*team(55, 96, calls=500, campaign="Billing"), *steady) == [("Campaign Billing", "bald", True)]
