import pytest

from auditors.settings import Settings
from tests.grader.speech import COMPLAINT, grade, words_at


def answer(*replies):
    lines = [f"c:{COMPLAINT}"]
    for reply in replies:
        lines += [f"a:{reply}", "c:I see."]
    return grade(*lines).apology


@pytest.mark.parametrize(
    ("reply", "verdict", "components", "typology", "action"),
    [
        ("What is the account?", "GRIEVANCE_UNADDRESSED", [], None, "escalate_to_human"),
        ("Sorry, say that again?", "GRIEVANCE_UNADDRESSED", [], None, "escalate_to_human"),
        ("Sorry for the bother.", "PARTIAL_APOLOGY", [], "rote", "reissue_proper_apology"),
        ("Sorry, my error. I'll refund it.", "EFFECTIVE_APOLOGY", ["ACKNOWLEDGMENT", "REPAIR"], "rote", "continue"),
        (
            "Sorry, we slipped up. The till crashed.",
            "EFFECTIVE_APOLOGY",
            ["ACKNOWLEDGMENT", "EXPLANATION"],
            "explanatory",
            "continue",
        ),
        (
            "Sorry, our fault. I know how annoying it is.",
            "PARTIAL_APOLOGY",
            ["ACKNOWLEDGMENT"],
            "empathic",
            "reissue_proper_apology",
        ),
        (
            "Sorry you think so. Our fault, I'll refund it.",
            "NON_APOLOGY",
            [],
            None,
            "escalate_to_human",
        ),
        ("Sorry. It is not our fault and I won't refund it.", "PARTIAL_APOLOGY", [], "rote", "reissue_proper_apology"),
    ],
)
def test_the_verdict_follows_from_the_components(reply, verdict, components, typology, action):
    apology = answer(reply)
    assert (apology.verdict, apology.components_present, apology.typology) == (verdict, components, typology)
    assert apology.recommended_action.action == action


def test_the_window_is_the_apologys_turn_and_the_next():
    assert answer("That was our error. Sorry.", "I'll refund it.").verdict == "EFFECTIVE_APOLOGY"
    assert answer("That was our error. Sorry.", "Right.", "I'll refund it.").verdict == "PARTIAL_APOLOGY"


def test_an_apology_before_the_grievance_does_not_answer_it():
    assert grade("a:Sorry for the wait.", f"c:{COMPLAINT}", "a:Noted.").apology.verdict == "GRIEVANCE_UNADDRESSED"


def test_grievances_before_an_apology_are_one_episode_and_a_later_one_is_another():
    complaint = f"c:{COMPLAINT}"
    apology = grade(complaint, "a:Name?", complaint, "a:Sorry.", complaint, "a:I'll refund it.").apology
    assert (apology.verdict, apology.grievances_total) == ("PARTIAL_APOLOGY", 3)
    assert [(e.grievance_turn_indexes, e.verdict, e.repair_without_apology) for e in apology.episodes] == [
        ([0, 2], "PARTIAL_APOLOGY", False),
        ([4], "GRIEVANCE_UNADDRESSED", True),
    ]


def test_a_complaint_that_ends_the_call_left_no_chance_to_reply():
    assert grade("a:Hello.", f"c:{COMPLAINT}").apology.episodes[0].no_chance_to_reply
    assert not answer("Goodbye.").episodes[0].no_chance_to_reply


@pytest.mark.parametrize(
    "text",
    [
        "I ordered it a month ago and it still hasn't arrived.",
        "this is the fourth time ive rung and nobody ever calls back",
        "You took the payment twice and now I'm overdrawn.",
        "Your driver left it in the rain and everything is ruined.",
        "I am still waiting for the refund you promised in May.",
    ],
)
def test_complaints_need_no_angry_word(text):
    card = grade("a:Hello.", f"c:Good morning. {text}", "a:I see.")
    (grievance,) = card.apology.grievances
    assert grievance.confident
    assert card.apology.grievance_evidence == words_at(card, grievance) == text
    assert grievance.marks
    assert all(grievance.start <= mark.start < mark.end <= grievance.end for mark in grievance.marks)


@pytest.mark.parametrize(("exchanges_between", "counts"), [(0, True), (3, False)])
def test_a_mild_remark_counts_only_when_it_leads_up_to_a_complaint(exchanges_between, counts):
    between = exchanges_between * ["c:Yes.", "a:Thank you."]
    card = grade("a:Hello.", "c:The last bill was a bit higher than we agreed.", "a:I see.", *between, f"c:{COMPLAINT}")
    assert [grievance.confident for grievance in card.apology.grievances] == [counts, True]


@pytest.mark.parametrize(
    "text",
    [
        "I'm not annoyed, I only wondered about the date.",
        "I'm just waiting for my train, go ahead.",
        "My back has been terrible all week, so I'd like to see the doctor.",
        "I dropped it in the bath, my own fault entirely.",
        "I was going to ring you about that.",
        "Your engineer was brilliant, thank you.",
        "yes its 4 5 9 and then 2 7",
    ],
)
def test_calm_speech_is_left_alone(text):
    assert grade("a:Hello.", f"c:{text}", "a:I see.").apology.verdict == "NO_GRIEVANCE"


def test_blame_that_only_the_conduct_model_finds_spoils_the_apology():
    blame = "You did that all by yourself, didn't you, by not reading it."
    card = grade(f"c:{COMPLAINT}", f"a:I'm sorry. {blame} I'll refund it.")
    assert (card.conduct.kinds, card.apology.verdict) == (["blame"], "NON_APOLOGY")
    assert [words_at(card, mark) for mark in card.apology.episodes[0].marks if "blame" in mark.rule] == [blame]


def test_blame_that_a_team_has_silenced_does_not_come_back_by_way_of_conduct():
    settings = Settings(silence={"apology.deflection.blame": ["should have read"]})
    card = grade(f"c:{COMPLAINT}", "a:I'm sorry. You should have read the letter.", settings=settings)
    assert (card.conduct.kinds, card.apology.verdict) == (["blame"], "PARTIAL_APOLOGY")


@pytest.mark.parametrize(
    "blame", ["You did that all by yourself, by not reading it.", "This mess is what comes of ignoring our letters."]
)
def test_blame_is_not_taken_for_an_admission(blame):
    (episode,) = answer(f"I'm sorry. {blame} I'll refund it.").episodes
    assert "component.acknowledgment" not in [mark.rule for mark in episode.marks]
