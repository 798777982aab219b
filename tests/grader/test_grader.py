import pickle
from itertools import islice
from operator import attrgetter

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sample_calls
from auditors.call import Call, Turn
from auditors.errors import SettingsError
from auditors.grader import Grader, grader_for
from auditors.grader.match.matcher import Matcher
from auditors.grader.version import rules_version
from auditors.readers import read
from auditors.rules import RULES
from auditors.rules.profiles import Profile
from auditors.settings import Settings
from tests.grader.speech import COMPLAINT, call_of, grade, grades_of

EXAMPLES = sorted({text for rule in RULES.values() for text in (*rule.matches, *rule.ignores) if text[-1] != ","})
dialogues = st.lists(st.sampled_from(EXAMPLES), min_size=1, max_size=6).map(
    lambda texts: [f"c:{COMPLAINT}", *(f"{'ac'[place % 2]}:{text}" for place, text in enumerate(texts))]
)


@given(dialogues, st.sampled_from([str.upper, str.lower, str.title, str.swapcase]))
def test_letter_case_changes_no_grade(lines, change):
    assert grades_of(grade(*(line[:2] + change(line[2:]) for line in lines))) == grades_of(grade(*lines))


@given(dialogues, st.sampled_from([("'", "’"), ("'", "ʼ"), (" ", "   "), (" ", "\u00a0"), (" ", "\t"), (" ", " \n")]))
def test_apostrophes_and_spacing_change_no_grade(lines, change):
    assert grades_of(grade(*(f"{line.replace(*change)} " for line in lines))) == grades_of(grade(*lines))


@given(dialogues)
def test_a_space_before_punctuation_changes_no_grade(lines):
    spaced = (line.replace(", ", " , ").replace("?", " ?") for line in lines)
    assert grades_of(grade(*spaced)) == grades_of(grade(*lines))


@given(dialogues, st.randoms())
def test_fragmenting_changes_no_card(lines, chance):
    fragments = []
    for line in lines:
        first, *rest = line[2:].split()
        fragments.append(line[:2] + first)
        for word in rest:
            if chance.random() < 0.3:
                fragments.append(line[:2] + word)
            else:
                fragments[-1] += f" {word}"
    assert grade(*fragments) == grade(*lines)


def test_a_sentence_is_joined_around_a_listeners_mm_hm():
    card = grade("a:Read me the code,", "c:Mm-hm.", "a:if you would.", "c:It is B4.")
    assert [turn.text for turn in card.turns] == ["Read me the code, if you would.", "Mm-hm. It is B4."]
    assert card.politeness.verdict == "COURTEOUS"
    assert len(grade("a:Read me the code,", "c:Which one?", "a:The top one.").turns) == 3


@given(
    st.lists(st.builds(Turn, st.sampled_from(["agent", "callee", "unknown"]), st.text() | st.sampled_from(EXAMPLES)))
)
def test_any_call_gets_a_card_that_its_own_turns_give_again(turns):
    card = grader_for().grade(Call(tuple(turns)))
    assert grader_for().grade(card.as_call()) == card
    assert msgspec.json.decode(msgspec.json.encode(card), type=type(card)) == card


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ((), "no_speech"),
        (("a:...", "c: "), "no_speech"),
        (("u:Give me the code.", "c:No."), "no_known_agent"),
        (("a:Здравствуйте, назовите ваш адрес.", "c:Сейчас, одну минуту."), "other_language"),
    ],
)
def test_a_call_that_cannot_be_graded_keeps_its_shape(lines, reason):
    card = grade(*lines)
    assert (card.not_graded, len(card.turns)) == (reason, len(lines))
    assert (card.politeness.verdict, card.politeness.requests) == ("NO_AGENT_REQUESTS", [])
    assert (card.apology.verdict, card.apology.apology_assessment, card.weight.score) == (None, "unclear", None)


@given(st.lists(dialogues | st.sampled_from([[], ["u:Hello."]]), max_size=5))
def test_grading_many_at_once_gives_the_same_cards(all_lines):
    calls = [call_of(*lines) for lines in all_lines]
    assert list(grader_for().grade_many(calls)) == [grader_for().grade(call) for call in calls]


def test_a_call_in_which_only_the_agent_speaks_is_graded():
    card = grade("a:Ring us back.")
    assert (card.not_graded, card.politeness.verdict, card.apology.reason) == (None, "MIXED", "insufficient_signal")


def test_swapping_sides_swaps_the_grades():
    card = grader_for().grade(call_of("c:Sign here.", "a:No.").swapped())
    assert (card.sides, card.politeness.counts.bald) == ("chosen", 1)


@pytest.mark.parametrize(
    ("change", "lines", "outcome", "before", "after"),
    [
        ({"add": {"request.order": ["descale"]}}, ["a:Descale it."], "politeness.counts.bald", 0, 1),
        ({"silence": {"request.order": ["Press hash"]}}, ["a:Press hash. Sign it."], "politeness.counts.bald", 2, 1),
        ({"silence": {"request.question": ["how are you"]}}, ["a:How are you?"], "politeness.counts.requests", 1, 0),
        ({"add": {"request.need": ["surname, then"]}}, ["a:Surname, then."], "politeness.counts.requests", 0, 1),
        ({"add": {"strategy.please": ["por favor"]}}, ["a:Sign it, por favor."], "politeness.counts.bald", 1, 0),
        ({"silence": {"strategy.hedge": ["just"]}}, ["a:Just sign it."], "politeness.counts.bald", 0, 1),
        (
            {"add": {"condescension.endearment": ["petal"]}},
            ["a:Hello, petal."],
            "politeness.counts.condescension_flags",
            0,
            1,
        ),
        (
            {"add": {"grievance.plain": ["ombudsman"]}},
            ["a:Hi.", "c:Ombudsman, please."],
            "apology.grievances_total",
            0,
            1,
        ),
        (
            {"silence": {"grievance.plain": ["billed me"]}},
            ["a:Hi.", f"c:{COMPLAINT}"],
            "apology.grievances_total",
            1,
            0,
        ),
        (
            {"add": {"apology.deflection": ["that's a shame"]}},
            [f"c:{COMPLAINT}", "a:That’s a shame."],
            "apology.verdict",
            "GRIEVANCE_UNADDRESSED",
            "NON_APOLOGY",
        ),
        (
            {"add": {"component.repair": ["gold ticket"]}},
            [f"c:{COMPLAINT}", "a:Sorry. A gold ticket for you."],
            "apology.components_present",
            [],
            ["REPAIR"],
        ),
    ],
)
def test_a_teams_own_phrases(change, lines, outcome, before, after):
    assert attrgetter(outcome)(grade(*lines)) == before
    assert attrgetter(outcome)(grade(*lines, settings=Settings(**change))) == after


def test_the_version_follows_the_settings_and_survives_a_trip():
    settings = Settings(add={"request.order": ["descale"]}, profiles={"ours": Profile(hedges=0.5)}, profile="ours")
    copies = [pickle.loads(pickle.dumps(settings)), Settings.from_toml(settings.to_toml())]
    assert (
        {rules_version(copy, None) for copy in copies}
        == {rules_version(settings, None)}
        != {rules_version(Settings(), None)}
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[add]\n"request.ordr" = ["x"]', "request.order"),
        ('[add]\n"request.order" = ["?!"]', "needs a word"),
        ('profile = "nope"', "no weight profile"),
        ("colour = 1", "unknown field"),
        ("[add", "cannot be read"),
    ],
)
def test_bad_settings_name_their_cause(text, cause):
    with pytest.raises(SettingsError, match=cause):
        Settings.from_toml(text)


def test_weighing_many_at_once_gives_the_same_weights():
    sentences = ["", "Thank", "you, sign it.", *EXAMPLES[::10]]
    assert list(grader_for().weigh_many(sentences)) == [grader_for().weigh(sentence) for sentence in sentences]


def test_no_call_compiles_a_matcher_after_a_warm_up(monkeypatch):
    (grader := Grader()).warm_up()
    monkeypatch.setattr(Matcher, "__init__", None)
    cards = list(grader.grade_many(islice(read(sample_calls.campaign_folders()), 300)))
    assert {"EFFECTIVE_APOLOGY", "NON_APOLOGY", "GRIEVANCE_UNADDRESSED"} < {card.apology.verdict for card in cards}
