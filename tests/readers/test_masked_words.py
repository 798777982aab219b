import pytest

from auditors.readers.identity.speech import Speech


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("The PIN is 4821.", "the PIN is: ####", True),
        ("It is $#######50, thanks", "It is $12,500.50 - thanks!", True),
        ("Ring ##########77 now", "Ring ############77, now", True),
        ("At 12 Mill Lane, on ########77", "at ############ on ##########77.", True),
        ("Ring ##########77 now", "Ring ##########78 now", False),
        ("Ring ##########77 or ####", "Ring ##########77 and ####", False),
        ("It is ####.", "It is a different matter.", False),
        ("It is ####.", "It is.", False),
        ("Hello.", "Hello again.", False),
    ],
)
def test_a_hidden_stretch_stands_for_the_words_that_fit(one, other, same):
    one, other = Speech(one), Speech(other)
    assert one.may_be(other) is other.may_be(one) is same
