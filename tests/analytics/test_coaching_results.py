from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from scipy import stats

from auditors import analytics
from auditors.analytics import Filters
from auditors.analytics.coaching_results import checked_note, coaching_result
from auditors.analytics.yardsticks import Yardstick
from auditors.errors import AuditorsError
from auditors.store.coaching_notes import CoachingNote
from tests.analytics.coaching_simulation import DAY, Floor, outcomes
from tests.analytics.invented import calls_like

NOTE = CoachingNote(day=DAY, text="Asking politely", measure="bald", dimension="agent", name="Ann")
HITS = {"bald": {"politeness": "MIXED"}, "effective": {"apology": "EFFECTIVE_APOLOGY"}}


def weeks(agent, earlier, spell, after, *, since=4, measure="bald"):
    """Forty calls a week: eight weeks with `earlier` hits each, four with `spell`, the note, and then `after`."""
    counts = {-7 * week - 3: spell if week < 4 else earlier for week in range(12)}
    counts |= {7 * week: after for week in range(1, since + 1)}
    batches = []
    for days, hits in counts.items():
        call = {
            "agent": agent,
            "apology": "PARTIAL_APOLOGY",
            "started_at": pd.Timestamp(DAY + timedelta(days), tz="UTC"),
        }
        batches += [(hits, call | HITS[measure]), (40 - hits, call)] if hits is not None else []
    return batches


def data_of(*batches, notes=(NOTE,)):
    data = calls_like(*batches).data
    data.notes = list(notes)
    return data


def result(*ann, others=(4, 4, 4), note=NOTE, **options):
    colleagues = [batch for name in "BCDE" for batch in weeks(name, *others, **options)]
    return coaching_result(data_of(*weeks("Ann", *ann, **options), *colleagues), note)


@pytest.mark.parametrize(
    ("ann", "others", "verdict"),
    [
        ((20, 20, 4), (4, 4, 4), "worked"),
        ((4, 20, 4), (4, 4, 4), "normal"),  # the same two figures, but the bad spell was the exception
        ((20, 20, 18), (4, 4, 4), "no_effect"),
        ((20, 20, 10), (20, 20, 10), "shared"),
        ((20, 20, 20), (4, 4, 20), "no_effect"),  # and a floor that slips earns nobody credit
        ((4, 4, 20), (4, 4, 4), "worse"),
        ((4, 20, 20), (4, 4, 4), "no_effect"),  # a spell that goes on is no harm done
        ((None, 20, 4), (4, 4, 4), "no_history"),
        ((20, 20, None), (4, 4, 4), "too_few"),
        ((None, None, 4), (4, 4, 4), "too_few"),
    ],
)
def test_verdicts(ann, others, verdict):
    found = result(*ann, others=others)
    assert found.verdict == verdict
    assert "nan" not in found.sentence
    assert (verdict == "worked") == (found.needed is not None and found.after.value <= found.needed)


def test_more_effective_apologies_are_a_success():
    note = replace(NOTE, measure="effective")
    found = result(8, 8, 30, others=(20, 20, 20), note=note, measure="effective")
    assert (found.verdict, found.after.text) == ("worked", "75.0%")
    assert 0.2 <= found.expected < found.needed < 0.75
    assert result(30, 30, 8, others=(20, 20, 20), note=note, measure="effective").verdict == "worse"


def test_one_erratic_colleague_does_not_hide_a_plain_success():
    data = data_of(
        *weeks("Ann", 25, 25, 2), *weeks("Bo", 4, 13, 4), *weeks("Cy", 4, 4, 4), notes=[replace(NOTE, name="Bo")]
    )
    assert coaching_result(data, NOTE).verdict == "worked"


def test_a_result_waits_for_its_weeks():
    assert result(20, 20, 14, since=0).sentence == "The final result needs the calls up to 27 Dec 2026."
    assert result(20, 20, 14, since=2).verdict_text == "Too early to tell"
    assert result(20, 20, 2, since=2).verdict_text == "It worked so far"


def test_colleagues_coached_at_the_same_time_are_no_yardstick():
    batches = [batch for name in ("Ann", "Bo", "Cy") for batch in weeks(name, 20, 20, 5)]
    assert coaching_result(data_of(*batches), NOTE).verdict == "shared"
    everyone = [replace(NOTE, name=name) for name in ("Ann", "Bo", "Cy")]
    assert coaching_result(data_of(*batches, notes=everyone), NOTE).verdict == "worked"
    assert coaching_result(data_of(*batches), replace(NOTE, dimension="all", name="")).verdict == "worked"


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Honolulu", "Asia/Tokyo"])
def test_both_figures_lead_to_their_calls(zone):
    data = data_of(*weeks("Ann", 9, 20, 4), *weeks("Bo", 1, 2, 3))
    found = coaching_result(data, replace(NOTE, day=DAY - timedelta(3), timezone=zone))
    for estimate in (found.before, found.after):
        assert (len(data.select(estimate.filters)), len(data.select(estimate.scope))) == (
            estimate.count,
            estimate.total,
        )
        assert estimate.count


@pytest.mark.parametrize("changes", [{"name": "Gone"}, {"dimension": "field:gone"}, {"day": date(2000, 1, 1)}])
def test_a_note_outlives_its_calls(changes):
    data = data_of(*weeks("Ann", 9, 20, 4), notes=[note := replace(NOTE, **changes)])
    assert coaching_result(data, note).verdict == "too_few"
    assert not analytics.series(data.select(), "bald").marks


@pytest.mark.parametrize(
    "changes",
    [{"name": "Anne"}, {"measure": "weight"}, {"dimension": "tean"}, {"day": date(26, 1, 1)}, {"timezone": "Mars"}],
)
def test_a_note_must_name_what_the_calls_have(changes):
    with pytest.raises(AuditorsError):
        checked_note(data_of(*weeks("Ann", 1, 1, 1)), replace(NOTE, **changes))


def test_a_note_is_marked_on_the_trends_of_its_calls_alone():
    data = data_of(*weeks("Ann", 9, 20, 4), *weeks("Bo", 1, 2, 3))
    marks = {"23 Nov 2026": "29 Nov 2026, Agent Ann: Asking politely"}
    assert analytics.series(data.select(Filters(agents="Ann")), "bald", "week").marks == marks
    assert analytics.tally(data.select(Filters(agents=("Ann", "Bo"))), "politeness", "week").marks == marks
    assert analytics.series(data.select(), "bald", "week").marks == {}
    assert analytics.series(data.select(Filters(agents="Bo")), "bald", "week").marks == {}
    assert analytics.series(data.select(), "bald", "agent").marks == {}


@pytest.mark.parametrize(("rate", "doubt", "calls"), [(0.3, 0.01, 100), (0.02, 0.001, 40), (0.6, 0.05, 5000)])
def test_the_reach_of_luck_is_scipys(rate, doubt, calls):
    law, hits = stats.betabinom(calls, rate * (1 / doubt - 1), (1 - rate) * (1 / doubt - 1)), np.arange(calls + 1)
    chances = law.pmf(hits)
    assert Yardstick(rate, doubt).fewest(calls, 0.025) == np.count_nonzero(chances.cumsum() - chances / 2 <= 0.025)


@pytest.mark.slow
@pytest.mark.parametrize("floor", [Floor(unlike=0), Floor(spells=0.4)])
def test_useless_coaching_of_the_worst_is_seldom_called_a_success(floor):
    shares = outcomes(floor, 300)
    assert shares["worked"] <= 0.05 < shares["naive"]


@pytest.mark.slow
def test_coaching_that_halves_a_rate_is_mostly_credited():
    assert outcomes(Floor(), 100, effect=0.5)["worked"] >= 0.55
