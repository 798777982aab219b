import pytest

from tests.grader.speech import grade, words_at


@pytest.mark.parametrize(
    ("text", "form", "expected", "strategies"),
    [
        ("Spell the village.", "imperative", "BALD", []),
        ("Right, and now rinse it.", "imperative", "INSTRUCTION", []),
        ("Fine. Wiggle the plug.", "imperative", "INSTRUCTION", []),
        ("- Read out the code.", "imperative", "BALD", []),
        ("Thanks for that—read out the code.", "imperative", "SOFTENED", ["gratitude"]),
        ("Tomas, sign the back.", "imperative", "BALD", []),
        ("Hold the line.", "imperative", "BALD", []),
        ("Please hold the line.", "imperative", "SOFTENED", ["please"]),
        ("Please wait outside the gate.", "imperative", "SOFTENED", ["please"]),
        ("yes please spell the village", "imperative", "SOFTENED", ["please"]),
        ("Give me a second phone number.", "imperative", "BALD", []),
        ("Don't interrupt.", "imperative", "BALD", []),
        ("I'm going to need you to go ahead and state your age.", "imperative", "BALD", []),
        ("I'm afraid I'll still need your number.", "question", "SOFTENED", ["apologize"]),
        ("We'd suggest a new cable, and ring if you need anything else.", "statement", "DIRECT", []),
        ("You should defrost it.", "statement", "DIRECT", []),
        ("Zip code.", "question", "SOFTENED", []),
        ("We close at 5 p.m. Ring us before then.", "imperative", "BALD", []),
        ("uh okay so tell me the street", "imperative", "BALD", []),
        ("You must state your age.", "imperative", "BALD", []),
        ("You must rest.", "statement", "DIRECT", []),
        ("We need the serial number.", "statement", "DIRECT", []),
        ("I just need the serial number.", "statement", "SOFTENED", ["hedge"]),
        ("I'm afraid I need the serial number.", "question", "SOFTENED", ["apologize"]),
        ("Ms. Ito, kindly sign.", "imperative", "SOFTENED", ["formal_address", "please"]),
        ("Could you possibly wait?", "question", "SOFTENED", ["modal", "counterfactual", "hedge"]),
        ("Age?", "question", "SOFTENED", []),
        ("northgate clinic how can i help", "question", "SOFTENED", []),
        ("Restart it, and if you have any questions we are here.", "imperative", "INSTRUCTION", []),
    ],
)
def test_a_request_has_its_form_grade_and_strategies(text, form, expected, strategies):
    (request,) = grade(f"a:{text}").politeness.requests
    assert (request.form, request.grade, request.strategies) == (form, expected, strategies)


@pytest.mark.parametrize(
    "text",
    [
        "Hang on, bear with me.",
        "Give me two minutes, please.",
        "Please stay on the line while I look.",
        "Please wait.",
        "Hold, please.",
        "okay let me see give me one quick second please",
        "Yes, go ahead.",
        "Right, go on.",
        "What I'll do is, send a new one.",
        "Let me look that up.",
        "Say, that is a fine name.",
        "Tell me, that must have hurt.",
        "Report cards come out in June.",
        "Have a lovely evening, and take care.",
        "Ring us if you need anything else.",
        "It is the 9:15, which is never late.",
        "I need to check the diary.",
        "You should get it on Friday.",
        "[EMAIL_ADDRESS] is what we hold.",
        "I'm afraid we are shut.",
    ],
)
def test_not_requests(text):
    assert grade(f"a:{text}").politeness.requests == []


@pytest.mark.parametrize(
    ("bald", "polite", "verdict"),
    [
        (0, 0, "NO_AGENT_REQUESTS"),
        (0, 2, "COURTEOUS"),
        (2, 0, "MIXED"),
        (2, 1, "BALD_REQUESTS_DETECTED"),
        (2, 2, "MIXED"),
        (3, 9, "BALD_REQUESTS_DETECTED"),
    ],
)
def test_verdicts(bald, polite, verdict):
    assert grade("a:Hello. " + "Sign it. " * bald + "Is it signed? " * polite).politeness.verdict == verdict


def test_only_the_agent_is_graded():
    assert grade("c:Give me a date.", "u:Sign it, dear.", "a:Monday.").politeness.counts.requests == 0


def test_a_strategy_softens_only_its_own_sentence():
    requests = grade("a:Please sit down. Sign here. Thank you.").politeness.requests
    assert [request.grade for request in requests] == ["SOFTENED", "BALD"]


def test_a_request_marks_its_words():
    card = grade("c:Hello?", "a:Good. Now, please read the code, sir.")
    (request,) = card.politeness.requests
    assert words_at(card, request) == request.sentence == "Now, please read the code, sir."
    assert [words_at(card, mark) for mark in request.marks] == ["read", "please", "sir"]


def test_pet_names_give_one_advisory_a_turn_and_leave_the_verdict():
    card = grade("a:Hello, dear. Is noon fine, sweetie?", "c:Yes, dear.", "a:Your blood sugar is fine.")
    assert [words_at(card, advisory) for advisory in card.politeness.advisories] == ["dear"]
    assert card.politeness.verdict == "COURTEOUS"
