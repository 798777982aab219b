import re
from collections import Counter
from typing import get_args

import pytest

import sample_calls
from auditors import analytics
from auditors.analytics.recurring import recurring
from auditors.call import Call
from auditors.card import (
    ApologyVerdict,
    Component,
    Grade,
    MisconductKind,
    NotGraded,
    PolitenessVerdict,
    SignalKind,
    Strategy,
    Typology,
)
from auditors.readers import read
from auditors.settings import Settings
from auditors.store import Store, import_calls
from sample_calls.compose import sample_files
from sample_calls.material import load_campaigns


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Store.open(tmp_path_factory.mktemp("samples")) as store:
        store.save_settings(Settings.load(sample_calls.SETTINGS))
        receipt = import_calls(store, sample_calls.campaign_folders(), jobs=1)
        assert (receipt.added, receipt.skipped) == (1500, [])
        yield store


@pytest.fixture(scope="module")
def cards(store):
    return list(store.cards())


@pytest.fixture(scope="module")
def select(store):
    data = analytics.Dataset(store)
    return lambda **filters: data.select(analytics.Filters(**filters))


def test_the_files_are_what_the_script_makes():
    paths = [*sample_calls.CAMPAIGNS.glob("*/*.jsonl"), *sample_calls.single_files()]
    made = sample_files()
    assert sorted(paths) == sorted(made)
    assert [path.name for path in paths if path.read_text(encoding="utf-8") != made[path]] == []


def test_contact_details_are_reserved_ones():
    text = "".join(path.read_text(encoding="utf-8") for path in sample_calls.CAMPAIGNS.glob("*/*.jsonl"))
    assert set(re.findall(r"\d{3}-(\d{3}-\d\d)\d\d", text)) == {"555-01"}
    assert set(re.findall(r"@(\w+\.\w+)", text)) == {"example.com"}


@pytest.mark.parametrize("path", sample_calls.single_files(), ids=lambda path: path.name)
def test_each_single_file_is_one_call_marked_as_invented(path):
    [call] = read(path)
    assert isinstance(call, Call)
    assert call.call_id.startswith("invented-")
    assert call.sides == "stated"
    assert {turn.speaker for turn in call.turns} == {"agent", "callee"}


def test_every_grade_occurs(cards):
    requests = [request for card in cards for request in card.politeness.requests]
    assert {card.politeness.verdict for card in cards} == set(get_args(PolitenessVerdict))
    assert {card.apology.verdict for card in cards} == {None, *get_args(ApologyVerdict)}
    assert {card.apology.typology for card in cards} == {None, *get_args(Typology)}
    assert {card.not_graded for card in cards} == {None, *get_args(NotGraded)}
    assert {name for card in cards for name in card.apology.components_present} == set(get_args(Component))
    assert {name for request in requests for name in request.strategies} == set(get_args(Strategy))
    assert {request.grade for request in requests} == set(get_args(Grade))
    assert any(card.apology.possible_grievances for card in cards)


def test_conduct_shows_in_the_staged_calls_and_no_others(cards):
    staged = {
        f"invented-{folder.partition('-')[0]}-{number:03}"
        for folder, campaign in load_campaigns().items()
        for incident in campaign.incidents
        for number in incident.calls
    }
    assert {card.call_id for card in cards if card.conduct.needs_a_person or card.conduct.signals} == staged
    assert {kind for card in cards for kind in card.conduct.kinds} == set(get_args(MisconductKind))
    assert {kind for card in cards for kind in card.conduct.signal_kinds} == set(get_args(SignalKind))
    assert {check.passed for card in cards for check in card.conduct.checks} == {True, False}


def test_one_agent_talks_down_most(cards):
    assert Counter(card.agent for card in cards if card.politeness.advisories).most_common(1)[0][0] == "Marcus"


def test_one_agent_is_bluntest_though_his_steps_on_the_router_are_instructions(cards):
    support = [card for card in cards if card.campaign == "Broadband support"]
    calls = Counter(card.agent for card in support)
    blunt = Counter(card.agent for card in support if card.politeness.counts.bald)
    assert max(calls, key=lambda agent: blunt[agent] / calls[agent]) == "Marcus"
    grades = {request.sentence: request.grade for card in support for request in card.politeness.requests}
    assert grades["Plug the grey cable into the wall socket."] == "INSTRUCTION"


def test_the_overview_finds_the_campaign_that_slipped_and_no_other(select):
    changes = analytics.overview(select()).changes
    assert {change.name for change in changes if change.worse and change.by == "campaign"} == {"Billing follow-up"}


@pytest.mark.parametrize(
    ("before", "after", "measure", "better"),
    [
        ("reminder-v1", "reminder-v2", "bald", True),
        ("reminder-v1", "reminder-v2", "effective", True),
        ("billing-v2", "billing-v3", "bald", False),
        ("billing-v2", "billing-v3", "non_apology", False),
    ],
)
def test_a_new_prompt_makes_a_real_difference(select, before, after, measure, better):
    difference = analytics.compare(select(versions=(after,)), select(versions=(before,))).differences[measure]
    assert difference.verdict == "real"
    assert ((difference.a.value > difference.b.value) == difference.measure.higher_is_better) == better


def test_the_slipped_campaign_has_sentences_to_coach(select):
    fixes = [found.fix for found in recurring(select(campaigns=("Billing follow-up",)))]
    assert fixes[0].kind == "threat"
    assert any(fix.kind == "bald" and "read me your postcode" in fix.better for fix in fixes)
    assert any(fix.kind == "deflection" and "sorry you feel that way" in fix.sentence for fix in fixes)
