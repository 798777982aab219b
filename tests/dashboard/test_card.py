from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from auditors.readers import Upload
from auditors.store import import_calls
from dashboard.components.card.highlights import Highlight, highlighted
from tests.dashboard.cards import add_scripts, markup, shown
from tests.dashboard.reading import words
from tests.scripted_calls import BALD, COMPLAINT, COURTEOUS, HUNG_UP, PHONE, REPAIRED


def card_of(visit, store, turns):
    return visit("calls", call=str(add_scripts(store, one=turns)["one"]))


def test_the_words_that_fired_are_marked_with_their_reason_and_a_rewrite(visit, store):
    app = card_of(visit, store, BALD)
    assert ">Give</mark> me your phone number." in markup(app)
    assert "serves the agent" in shown(app)
    assert "Say instead: Could you give me your phone number, please?" in shown(app)
    assert "Next: Review the flagged turns." in shown(app)
    assert PHONE not in markup(app)
    assert "not anonymisation" in words(app)


def test_the_checklist_and_every_episode_are_shown(visit, store):
    app = card_of(visit, store, [*REPAIRED, ("callee", COMPLAINT), ("agent", "We open at nine.")])
    assert "✓Owns the fault✓Offers a repair✕Explains" in shown(app)
    assert "Later complaint, turn 2: ▼No apology" in shown(app)
    assert "that was our mistake" in app.code[0].value


def test_a_call_that_ends_on_the_complaint_does_not_blame_the_agent(visit, store):
    text = shown(card_of(visit, store, HUNG_UP))
    assert "No chance to reply" in text
    assert "▼No apology" not in text


def test_a_call_that_is_not_graded_gives_its_reason_and_no_verdict(visit, store):
    app = card_of(visit, store, [])
    assert "No speech" in app.info[0].value
    assert not app.main.selectbox


def test_guessed_sides_are_called_a_guess_and_can_be_swapped(visit, store):
    said = "Speaker 1: Hello, this is Dana calling from Fernlink. Give me your postcode.\nSpeaker 2: It is ZK2 3BN."
    import_calls(store, Upload("call.txt", said.encode()))
    app = visit("calls", call=str(store.select()[0]))
    assert "Sides guessed" in words(app)
    assert "Some bare orders" in shown(app)
    app.button("swap_call").click().run()
    assert "Sides guessed" not in words(app)
    assert "No requests" in shown(app)


def test_a_long_call_is_paged_and_its_findings_can_be_shown_alone(visit, store):
    chat = [("agent", "The office is in town."), ("callee", "That is good to know.")] * 150
    app = card_of(visit, store, [*chat, *COURTEOUS])
    assert markup(app).count('class="turn ') == 200
    app.session_state["turns_shown"] = "Findings only"
    assert markup(app.run()).count('class="turn ') == 1


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("ab<>&\"'", max_size=20), st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=5))
def test_marks_never_change_the_text_however_they_overlap(text, spans):
    marks = [Highlight(*sorted(min(edge, len(text)) for edge in span), "red", '"<why>') for span in spans]
    assert Markup(highlighted(text, marks)).striptags() == text


def test_a_complaint_is_underlined_whole_around_the_words_that_fired(visit, store):
    turn = markup(card_of(visit, store, HUNG_UP)).partition('class="turn callee"')[2]
    assert 'class="passage"' in turn
    assert "<mark style=" in turn


def test_two_questions_in_a_turn_share_one_note(visit, store):
    app = card_of(visit, store, [("agent", "Is that Dana? Is now a good time?"), ("callee", "Yes.")])
    assert markup(app).count(">?</mark>") == 2
    assert markup(app).count('class="finding ') == 1


def test_a_partial_apology_is_told_only_what_it_lacks(visit, store):
    app = card_of(visit, store, [("callee", COMPLAINT), ("agent", "I'm sorry. I will refund the charge today.")])
    assert "Next: Apologise again. Name what went wrong, and own it.✕Owns the fault✓Offers a repair" in shown(app)


def test_a_stored_card_says_which_kind_was_hidden_where(visit, store):
    app = card_of(visit, store, [("agent", "And your PIN?"), ("callee", "4821. I live at 12 Mill Lane.")])
    assert "Masked: PIN, street address" in shown(app)
    assert 'title="Masked: PIN">####</mark>' in markup(app)
