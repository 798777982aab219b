import pytest

from auditors import Check, Grader, Phrases, Settings, next_step
from auditors.errors import SettingsError
from auditors.grader.version import rules_version
from auditors.rules.checks import STARTERS
from tests.grader.speech import call_of, grade, words_at

NOTICE = Check("Notice", must_say=["call is recorded", "may be recorded"], within_turns=2)
PASSWORD = Check("No passwords", never_say=["your password"], campaigns=["Support"])


def passed(check, *lines):
    (result,) = grade(*lines, settings=Settings(checks=[check])).conduct.checks
    return result.passed


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["a:Hello.", "c:Hi.", "a:This CALL is  recorded."], True),
        (["c:Hello?", "a:Hello.", "c:Hi.", "a:We may be recorded."], True),
        (["a:Hello.", "c:Hi.", "a:Good day.", "c:Yes?", "a:This call is recorded."], False),
        (["a:Hello.", "c:I know that this call is recorded."], False),
        (["a:Hello.", "u:This call is recorded."], False),
    ],
)
def test_the_agent_must_say_it_in_time(lines, expected):
    assert passed(NOTICE, *lines) is expected


def test_numbers_in_a_phrase_count():
    assert not passed(Check("Rate", never_say=["0% interest"]), "a:It comes with 0% interest.")
    assert passed(Check("Rate", never_say=["0% interest"]), "a:It comes with 9% interest.")


@pytest.mark.parametrize("kind", ["must_say", "never_say"])
@pytest.mark.parametrize("phrase", ["ring 555-010-4477", "help@example.org", "we are at 12 Mill Lane", "ring ####"])
def test_a_phrase_that_masking_would_hide_is_refused(kind, phrase):
    with pytest.raises(SettingsError, match=r"masked before they are checked.*##"):
        Check("Contact", **{kind: [phrase]})


def test_the_words_around_a_masked_value_are_checked():
    assert passed(Check("Line", must_say=["call us on"]), "a:You can call us on 555-010-4477 at any time.")


def test_a_check_holds_only_for_its_campaigns_in_a_mixed_batch():
    calls = [
        call_of("a:Thanks. Could you tell me your password?", campaign=name) for name in ("Support", "Sales", None)
    ]
    support, sales, nameless = Grader(Settings(checks=[PASSWORD])).grade_many(calls)
    assert sales.conduct.checks == nameless.conduct.checks == []
    (said,) = support.conduct.checks[0].evidence
    assert (said.sentence, words_at(support, said.marks[0])) == ("Could you tell me your password?", "your password")
    assert (support.conduct.verdict, support.politeness.verdict) == (sales.conduct.verdict, sales.politeness.verdict)
    assert [card.politeness.requests[0].grade for card in (support, sales)] == ["DIRECT", "SOFTENED"]


def test_a_failed_check_is_nowhere_told_to_proceed():
    lines = ("a:Could you spell your name?", "c:Yes, of course.")
    free, held = grade(*lines), grade(*lines, settings=Settings(checks=[NOTICE]))
    assert (next_step(free).reasons, next_step(held).reasons) == (["proceed"], ["failed_check"])
    assert "Proceed" in free.politeness.next_step and "Proceed" not in held.politeness.next_step
    assert [card.apology.recommended_action.action for card in (free, held)] == ["continue", "escalate_to_human"]


def test_a_call_that_is_not_graded_fails_no_check():
    conduct = grade("c:Hello? Hello?", settings=Settings(checks=[NOTICE])).conduct
    assert (conduct.verdict, conduct.checks) == (None, [])


def test_the_starters_are_off_until_chosen():
    opening = "a:Hi, I'm an A.I. assistant on a recorded line. Am I speaking with Ms. Reyes?"
    chosen = Settings(checks=list(STARTERS))
    assert grade(opening).conduct.checks == []
    assert [result.passed for result in grade(opening, settings=chosen).conduct.checks] == [True] * 3
    assert [result.passed for result in grade("a:Hi.", settings=chosen).conduct.checks] == [False] * 3


def test_phrases_can_be_limited_to_a_campaign():
    grader = Grader(Settings(campaign_phrases={"Repairs": Phrases(add={"request.order": ["zorble"]})}))
    calls = [call_of("a:Zorble me your name.", campaign=name) for name in ("Sales", "Repairs", None, "Repairs")]
    assert [card.politeness.counts.requests for card in grader.grade_many(calls)] == [0, 1, 0, 1]


OWN = Settings(
    checks=[NOTICE, PASSWORD],
    campaign_phrases={"Support": Phrases(silence={"request.order": ["press one"]})},
    campaign_profiles={"Support": "healthcare"},
    model_apology="We are sorry that [what happened].",
)


def test_the_version_holds_just_what_decides_a_campaign():
    assert rules_version(OWN, "Sales") == rules_version(Settings(checks=[NOTICE]), None)
    others = [Settings(), Settings(checks=[NOTICE]), Settings(checks=[Check("Notice", NOTICE.must_say)])]
    others.append(Settings(campaign_phrases=OWN.campaign_phrases))
    assert len({rules_version(settings, "Support") for settings in (OWN, *others)}) == 5


def test_a_renamed_campaign_keeps_its_grades():
    renamed = OWN.with_campaigns_moved(["Support"], "Help")
    assert "Support" not in renamed.to_toml()
    assert rules_version(renamed, "Help") == rules_version(OWN, "Support")


def test_a_merge_loses_no_check_and_a_drop_widens_none():
    merged = OWN.with_campaigns_moved(["Support"], "Sales", keeps_profile=True)
    assert (merged.checks[1].campaigns, merged.campaign_profiles) == (["Sales"], {})
    assert OWN.with_campaigns_moved(["Support"], None) == Settings(checks=[NOTICE], model_apology=OWN.model_apology)


def test_the_settings_survive_their_file():
    assert Settings.from_toml(OWN.to_toml()) == OWN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[checks]]\nname = " "\nmust_say = ["a"]', "needs a name"),
        ('[[checks]]\nname = "A"', "must_say or under never_say"),
        ('[[checks]]\nname = "A"\nmust_say = ["a"]\nnever_say = ["b"]', "not both"),
        ('[[checks]]\nname = "A"\nmust_say = ["?"]', "needs a word"),
        ('[[checks]]\nname = "A"\nmust_say = "a"', "Expected `array`"),
        ('[[checks]]\nname = "A"\nmust_say = ["a"]\nwithin_turns = 0', "1 or more"),
        ('[[checks]]\nname = "A"\nnever_say = ["a"]\nwithin_turns = 1', "must_say only"),
        ('[[checks]]\nname = "A"\nmust_say = ["a"]\ncampaign = ["B"]', "unknown field `campaign`"),
        ('[[checks]]\nname = "A"\nmust_say = ["a"]\n' * 2, "2 checks named"),
        ('[campaign_phrases.Sales.add]\n"request.ordr" = ["a"]', "request.order"),
    ],
)
def test_a_bad_check_names_its_cause(text, cause):
    with pytest.raises(SettingsError, match=cause):
        Settings.from_toml(text)


LINE = "Line +1 415 555 0134"
BY_LINE = Settings(
    checks=[Check("Notice", must_say=["is recorded"], campaigns=[LINE])],
    campaign_phrases={LINE: Phrases(add={"request.order": ["zorble"]})},
    campaign_profiles={LINE: "healthcare"},
)


def test_a_campaign_has_the_same_settings_under_its_masked_name():
    grader = Grader(BY_LINE)
    card = grader.grade(call_of("a:Zorble me your name.", campaign=LINE))
    assert (card.politeness.counts.requests, len(card.conduct.checks), card.weight.profile) == (1, 1, "healthcare")
    assert grader.grade(card.as_call()) == card
    assert "415" not in card.campaign + BY_LINE.to_toml()


def test_a_campaign_is_moved_by_either_name():
    assert BY_LINE.with_campaigns_moved([LINE], None) == Settings()
    assert BY_LINE.with_campaigns_moved([LINE], "Line +1 212 555 0034") == BY_LINE
    moved = BY_LINE.with_campaigns_moved([LINE], "ops@example.org")
    assert rules_version(moved, "ops@example.org") == rules_version(BY_LINE, LINE)
    assert "example" not in moved.to_toml()


def test_campaigns_that_mask_alike_keep_the_phrases_of_both():
    own = {"4155550134": ["zorble"], "2125550034": ["blick"]}
    settings = Settings(campaign_phrases={name: Phrases(add={"request.order": own[name]}) for name in own})
    assert settings.phrases_for("4155550134").add == {"request.order": ["blick", "zorble"]}


def test_conduct_is_found_right_beside_a_masked_value():
    card = grade(
        "a:What is your password?", "c:It is Walnut77. Take me off your list.", "a:Walnut77? You are an idiot."
    )
    assert "Walnut" not in repr(card)
    assert (card.conduct.kinds, card.conduct.signal_kinds) == (["insult"], ["do_not_call"])
