"""A finding counts for the agent who said it, and a complaint for the one who was on the line."""

import random
from itertools import combinations, islice

import pytest
from msgspec.structs import replace

import sample_calls
from auditors import analytics
from auditors.analytics import Dataset, Filters
from auditors.analytics.recurring import recurring
from auditors.analytics.scorecards import scorecard
from auditors.call import Call, Turn
from auditors.grader import grader_for
from auditors.grader.shares import share_of, speakers_of
from auditors.readers import read
from auditors.rules.checks import Check
from auditors.settings import Settings
from auditors.store import Store
from auditors.store.packing import pack

ORDER, ASK, INSULT = "Spell your surname.", "Could you spell your surname, please?", "You are an idiot."
COMPLAINT = "This is unacceptable, you charged me twice and I am furious."
APOLOGY = "I'm sorry, that was our mistake. I will refund you today."
DEFLECTION = "I'm sorry you feel that way."
HANDOVER = [("Ava bot", ORDER), ("", COMPLAINT), ("Ava bot", "I am transferring you."), ("Karen", APOLOGY), ("", "Ok.")]


def call(call_id, said, **details):
    """The name "" stands for the callee, and None for an agent without one."""
    turns = (Turn("callee" if name == "" else "agent", text, name or None) for name, text in said)
    return Call(tuple(turns), call_id, **details)


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "calls") as opened:
        yield opened


def counts(store, condition, by="agent"):
    data = Dataset(store)
    found = {name: data.select(Filters().only(by, name)).count(condition) for name in data.select().names(by)}
    return {name: count for name, count in found.items() if count}


def test_a_bot_keeps_its_order_and_its_complaint_and_the_person_her_apology(store):
    store.save(call("a", HANDOVER, agent="Ava bot"))
    assert counts(store, "graded") == {"Ava bot": 1, "Karen": 1}
    assert counts(store, "bald") == counts(store, "complaint") == {"Ava bot": 1}
    assert counts(store, "EFFECTIVE_APOLOGY") == {"Karen": 1}
    assert counts(store, "GRIEVANCE_UNADDRESSED") == {}
    everything = Dataset(store).select()
    assert (len(everything), everything.count("bald", "complaint", "EFFECTIVE_APOLOGY")) == (1, 1)


def test_complaints_that_a_colleague_answered_stay_in_the_total_of_the_agent_who_heard_them(store):
    for number in range(3):
        store.save(call(str(number), HANDOVER))
    store.save(call("unanswered", [*HANDOVER[:3], ("Karen", ASK)]))
    table = analytics.series(Dataset(store).select(), "unaddressed", "agent")
    assert table.rows["basis"].tolist() == ["1 of 4 complaints", "0 of 3 complaints"]
    assert "The totals include 3 complaints that a colleague apologised for." in table.notes


def test_misconduct_and_a_deflection_stay_with_whoever_said_them(store):
    store.save(call("a", [(None, ASK), ("", COMPLAINT), ("Supervisor", f"{DEFLECTION} {INSULT}")], agent="Ida"))
    assert counts(store, "ABUSIVE") == counts(store, "NON_APOLOGY") == {"Supervisor": 1}
    assert counts(store, "CIVIL") == counts(store, "complaint") == {"Ida": 1}


def test_an_unanswered_complaint_and_a_signal_go_to_the_agent_on_the_line(store):
    said = [
        ("Ava", ASK),
        ("", "Lund."),
        ("Karen", "Hello."),
        ("", f"{COMPLAINT} Do not call me again."),
        ("Karen", "Bye."),
    ]
    store.save(call("a", said, agent="Ava"))
    assert counts(store, "GRIEVANCE_UNADDRESSED") == counts(store, "do_not_call") == {"Karen": 1}


def test_checks_go_to_whoever_said_the_words_or_opened_the_call(store):
    checks = [Check("Notice", must_say=["is recorded"]), Check("Promises", never_say=["refund you"])]
    store.save_settings(Settings(checks=checks))
    store.save(call("a", HANDOVER))
    assert counts(store, "failed:Notice") == counts(store, "checked:Notice") == {"Ava bot": 1}
    assert counts(store, "failed:Promises") == {"Karen": 1}


@pytest.mark.parametrize(
    ("agent", "speakers", "expected"),
    [
        (None, ["Ida"], ["Ida"]),
        ("agent_7", ["Ida"], ["agent_7"]),
        ("Ida Lund", ["IVR", "Ida"], ["Ida Lund", "IVR"]),
        ("Ida", ["Supervisor", "Agent"], ["Ida", "Supervisor"]),
        ("Ida", ["Ida", None], ["Ida"]),
        (None, [None, "Supervisor"], ["Supervisor", ""]),
    ],
)
def test_which_speaker_is_the_calls_own_agent(store, agent, speakers, expected):
    store.save(call("a", [turn for name in speakers for turn in ((name, ASK), ("", "Lund."))], agent=agent))
    assert Dataset(store).select().names("agent") == expected


def test_a_review_changes_the_share_of_the_agent_at_fault(store):
    key = store.save(call("a", HANDOVER, agent="Karen")).key
    store.review(key, politeness="COURTEOUS", apology="PARTIAL_APOLOGY", conduct="RUDE")
    assert counts(store, "bald") == {}
    assert counts(store, "PARTIAL_APOLOGY") == counts(store, "RUDE") == {"Karen": 1}
    assert counts(store, "complaint") == {"Ava bot": 1}
    store.review(key, apology="NO_GRIEVANCE")
    assert (counts(store, "complaint"), counts(store, "bald")) == ({}, {"Ava bot": 1})


def test_habits_and_cards_are_the_agents_own(store):
    key = store.save(call("a", [("Ava", ORDER), ("", "Lund."), ("Karen", "Give me your postcode.")])).key
    data = Dataset(store)
    for calls in (data.select(Filters(agents=["Karen"])), data.of_agents(["Karen"]).select()):
        (habit,) = recurring(calls)
        assert (habit.fix.sentence, len(calls.data.select(habit.filters))) == ("Give me your postcode.", 1)
        assert [request.turn_index for request in calls.cards([key])[key].politeness.requests] == [2]
    assert len(recurring(data.select())) == 2


def test_an_agents_own_dataset_names_nobody_else(store):
    store.save(call("a", HANDOVER, agent="Ava bot"))
    store.save(call("b", [(None, ORDER)], agent="Tom", campaign="Sales", fields={"team": "Night"}))
    store.save(call("c", [(None, ORDER)]))
    data = Dataset(store)
    own = data.of_agents(["Karen"])
    assert [own.facts.names(name) for name in ("agent", "campaign", "field:team")] == [["", "Karen"], [""], [""]]
    assert [own.select().count(name) for name in ("graded", "bald", "complaint")] == [1, 0, 0]
    assert len(own.select(Filters(agents=["Tom"]))) == len(data.of_agents([])) == len(data.of_agents([""])) == 0


def test_merged_speakers_count_a_call_once_and_can_be_parted(store):
    store.save(call("a", [("IVR", ASK), ("", "Lund."), ("k1", ORDER), ("", "Lund."), ("Karen", INSULT)]))
    store.rename_agents(["k1"], "Karen")
    assert Dataset(store).select().sizes("agent") == {"IVR": 1, "Karen": 1}
    assert counts(store, "bald") == counts(store, "ABUSIVE") == {"Karen": 1}
    store.reset_agents(["k1"])
    assert counts(store, "bald") == {"k1": 1}


def test_any_group_of_agents_has_the_calls_in_which_one_of_them_gave_an_order(store):
    names, chance = ["Ava", "Bo", "Cy", "Di"], random.Random(3)
    teams = {"Ava": "Bots", "Bo": "Day", "Cy": "Day", "Di": "Night"}
    scripts = [[(chance.choice(names), chance.choice([ORDER, ASK, ASK])) for _ in range(4)] for _ in range(30)]
    for number, script in enumerate(scripts):
        store.save(call(str(number), [turn for said in script for turn in (said, ("", "Lund."))]))
    for name, team in teams.items():
        store.describe_agent(name, {"team": team})
    data = Dataset(store)

    def expected(some):
        spoken = [[text for name, text in script if name in some] for script in scripts]
        return sum(ORDER in texts for texts in spoken), sum(map(bool, spoken))

    for some in (some for size in (1, 2, 3, 4) for some in combinations(names, size)):
        calls = data.select(Filters(agents=some))
        assert (calls.count("bald"), len(calls)) == expected(some)
        for by, group_of in (("agent", {name: name for name in some}), ("team", teams)):
            for row in analytics.series(calls, "bald", by).rows.to_dict("records"):
                assert (row["count"], row["total"]) == expected([n for n in some if group_of[n] == row["group"]])
                assert len(data.select(calls.filters.narrowed(row["drill"]))) == row["count"]


def test_each_of_very_many_speakers_is_still_told_apart(store):
    store.save(call("a", [(f"Agent {letter}", ORDER if letter == "F" else ASK) for letter in "ABCDEFG"]))
    assert counts(store, "bald") == {"Agent F": 1}
    assert len(Dataset(store).select(Filters(agents=["Agent A", "Agent F"]))) == 1


def test_the_weight_by_agent_is_that_of_their_own_turns(store):
    key = store.save(call("a", [("Ava", ORDER), ("", "Lund."), ("Karen", ASK)])).key
    turns = store.card(key).weight.turns
    rows = analytics.series(Dataset(store).select(), "weight", "agent").rows
    assert rows["value"].tolist() == pytest.approx([turns[0].score, turns[2].score], abs=1e-3)


@pytest.mark.slow
def test_the_shares_of_a_call_add_up_to_it():
    chance = random.Random(1)

    def dealt(whole):
        return replace(whole, turns=tuple(replace(turn, name=chance.choice("AB")) for turn in whole.turns))

    calls = map(dealt, islice(read(sample_calls.campaign_folders()), 300))
    cards = [card for card in grader_for().grade_many(calls) if len(speakers_of(card)) == 2]
    assert sum(card.apology.apology_detected for card in cards) > 20
    for card in cards:
        parts = [share_of(card, members) for members in (1, 2)]
        assert sum(part.politeness.counts.bald for part in parts) == card.politeness.counts.bald
        assert sum(part.apology.grievances_total for part in parts) == card.apology.grievances_total
        assert pack(share_of(card, 3)) == pack(card)


def test_whoever_hands_most_complaints_on_is_not_judged_on_the_answers(store):
    store.save_settings(Settings(targets={"effective": 0.5}))
    for number in range(30):
        store.save(call(f"handed {number}", HANDOVER))
        store.save(call(f"deflected {number}", [("Ida", ASK), ("", COMPLAINT), ("Ida", DEFLECTION), ("", "Ok.")]))
    scores = {row.name: row.scores["effective"] for row in scorecard(Dataset(store).select()).rows}
    assert scores["Ava bot"].estimate.basis == "0 of 30 complaints"
    assert {name: (score.against_the_rest, score.misses_target) for name, score in scores.items()} == {
        "Ava bot": (None, None),
        "Ida": ("worse", True),
        "Karen": ("better", False),
    }
