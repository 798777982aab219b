import pytest

from auditors.coaching.findings import group_of


@pytest.mark.parametrize(
    "sentences",
    [
        [
            "Read me your postcode.",
            "READ ME YOUR POSTCODE!",
            "Oluwaseun, read me your postcode.",
            "Read me your postcode, Grace.",
            "Okay, Mark, now read me your postcode.",
            "okay priya read me your postcode",
            "read me your postcode john baker",
            "Read me your postcode, dear.",
        ],
        ["Ask for Dr. Long at desk 4.", "ask for ingrid at desk twenty two", "Ask for Tom Brown at desk 12B."],
        ["Call ##########77 on Monday.", "Call 0100 on Friday."],
        ["I’m sorry, Zoë, if you feel that way.", "i'm sorry if you feel that way mr okafor"],
        ["Open the Brightline app.", "open the zenvo app"],
    ],
)
def test_another_name_number_or_letter_case_is_the_same_group(sentences):
    assert len({group_of("bald", sentence) for sentence in sentences}) == 1


def test_other_words_are_other_groups():
    sentences = [
        "Give me your postcode.",
        "Read me your postcode.",
        "Give me your bill.",
        "Give me your IBAN.",
        "Give me your NHS number.",
        "Give me your number.",
        "Press the green button.",
        "Press the white button.",
        "Don't press the white button.",
    ]
    assert len({group_of("bald", sentence) for sentence in sentences}) == len(sentences)


def test_kinds_never_share_a_group():
    assert group_of("weak_apology", "Sorry.") != group_of("deflection", "Sorry.")
