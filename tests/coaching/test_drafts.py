import pytest

from auditors.coaching.drafts import grade_script

BULLETS = ["- ", "-", "* ", "+ ", "•\t", "◦ ", "\uf0b7 ", "1. ", "2) ", "a. ", "(iv) ", "- [ ] ", "  – ", ""]


@pytest.mark.parametrize("bullet", BULLETS)
@pytest.mark.parametrize(
    "script",
    [
        "{0}give me your name\n{0}spell your surname",
        "{0}hello, thanks for calling\r\n{0}give me your name;\r\n\r\n{0}spell your surname (slowly)",
        '{0}"give me your name"\n{0}“spell your surname”',
        "{0}agent: give me your name\n{0}customer: it is Bo\n{0}agent: spell your surname",
    ],
)
def test_each_lower_case_line_of_a_list_is_a_sentence(bullet, script):
    assert grade_script(script.format(bullet)).card.politeness.counts.bald == 2


def test_a_list_under_a_speaker_is_that_speakers():
    card = grade_script("Agent:\n- give me your name\n- spell your surname\nCustomer: tell me why").card
    assert card.politeness.counts.bald == 2


@pytest.mark.parametrize(
    "script",
    [
        "Could you please\nspell your surname",
        "- could you please\n  spell your surname",
        "when you get a moment,\nspell your surname",
    ],
)
def test_a_wrapped_line_stays_one_sentence(script):
    counts = grade_script(script).card.politeness.counts
    assert (counts.requests, counts.bald) == (1, 0)
