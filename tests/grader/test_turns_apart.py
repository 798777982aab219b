"""What one turn says changes no match in another."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from auditors.rules import RULES
from tests.grader.speech import COMPLAINT, grade

EXAMPLES = sorted({text for rule in RULES.values() for text in (*rule.matches, *rule.ignores)})
# Cut in two and given to two speakers, a rule's example is the likeliest text to match across turns.
cut_examples = st.sampled_from([words for text in EXAMPLES if len(words := text.split()) > 1]).flatmap(
    lambda words: st.integers(1, len(words) - 1).map(lambda cut: (" ".join(words[:cut]), " ".join(words[cut:])))
)


def matches_in_the_reply(before, reply, after):
    card = grade(f"c:{COMPLAINT} {before}", f"a:{reply}", f"c:{after}")
    return (
        card.politeness.requests,
        card.politeness.advisories,
        card.weight.turns[1].marks,
        [mark for episode in card.apology.episodes for mark in episode.marks],
    )


@settings(max_examples=150)
@given(cut_examples, cut_examples)
@example(("Yes", "Please check the cable."), ("You must", "tell me why."))
def test_a_turns_matches_are_the_same_whatever_its_neighbours_say(opening, closing):
    (before, start), (end, after) = opening, closing
    reply = f"{start} {end}"
    assert matches_in_the_reply(before, reply, after) == matches_in_the_reply("Hello.", reply, "Hello.")


def test_an_unpunctuated_yes_does_not_swallow_the_next_please():
    (request,) = grade("c:Yes", "a:Please check the cable.").politeness.requests
    assert (request.form, request.grade) == ("imperative", "SOFTENED")
