import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup, escape

from auditors.call import Call, Turn
from auditors.grader import grader_for
from auditors.labels import LABELS
from auditors.readers import Upload
from auditors.rules.checks import Check
from auditors.settings import Settings
from auditors.store import import_calls
from dashboard.components.card.highlights import Highlight, highlighted, quotation
from tests.dashboard.cards import LAWYER, THREAT, add_scripts, markup, shown
from tests.dashboard.reading import HOSTILE, words
from tests.scripted_calls import BALD, COMPLAINT, COURTEOUS, DEFLECTED, HUNG_UP, PHONE, REPAIRED, UNADDRESSED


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
    assert "Next: Apologise again." in shown(app)
    assert "✕Owns the fault✓Offers a repair" in shown(app)
    assert shown(app).endswith("Name what went wrong, and own it.")


def test_a_civil_call_leads_with_one_line(visit, store):
    app = card_of(visit, store, COURTEOUS)
    assert "Next: Proceed.●No misconduct" in shown(app)
    assert shown(app).count("Next:") == 1
    assert "lead-row" not in markup(app)


@pytest.mark.parametrize(
    ("turn", "step", "found"),
    [
        (("agent", THREAT), "Have a person read the call today", "Threat"),
        (("agent", "Just shut up."), "Coach the agent", "Brush-off"),
        (("agent", "It is a guaranteed win."), "Look into the failed check", "Check failed"),
        (("callee", LAWYER), "Pass the call to whoever handles disputes, today", "Legal action"),
        (("callee", "Take me off your list."), "Take the customer off the calling list today", "Do not call"),
    ],
)
def test_the_card_leads_with_the_marked_words_and_never_says_proceed(visit, store, turn, step, found):
    store.save_settings(Settings(checks=[Check("No promises", never_say=["guaranteed"])]))
    app = card_of(visit, store, [*COURTEOUS, turn])
    lead, _, rest = markup(app).partition('class="lead"')[2].partition("\n")
    assert f"</strong>{step}." in lead
    assert found in lead
    assert "<mark" in lead
    assert "Next:" not in rest
    assert "proceed" not in (shown(app) + words(app)).lower()


def test_the_gravest_is_quoted_first_with_who_said_it(visit, store):
    text = shown(card_of(visit, store, [("callee", LAWYER), ("agent", THREAT)]))
    assert f"Threat“{THREAT}” Agent, turn 1§Legal action“{LAWYER}” Customer, turn 0" in text


def test_a_fault_that_is_owned_later_says_where(visit, store):
    asking = [("agent", "Could you spell your surname?"), ("callee", "Lindqvist.")]
    sorry = [("callee", COMPLAINT), ("agent", "I'm sorry to hear that."), ("callee", "Well?")]
    keys = add_scripts(store, later=[*sorry, *asking, REPAIRED[1]], at_once=REPAIRED)
    assert "The fault was owned in turn 5" in shown(visit("calls", call=str(keys["later"])))
    assert "was owned in turn" not in shown(visit("calls", call=str(keys["at_once"])))


def test_an_override_to_rude_sets_aside_the_threat_alone(visit, store):
    key = add_scripts(store, one=[("agent", f"{THREAT} Just shut up."), ("callee", "I see.")])["one"]
    store.review(key, conduct="RUDE")
    text = shown(visit("calls", call=str(key)))
    assert "Next: Coach the agent." in text
    assert text.count("Dismissed by a reviewer.") == 1
    assert "Dismissed by a reviewer.■Brush-off" in text


def test_checks_that_pass_and_fail_are_named_as_text(visit, store):
    checks = [Check(HOSTILE, must_say=["is recorded"]), Check("Asks the name", must_say=["surname"])]
    store.save_settings(Settings(checks=checks))
    app = card_of(visit, store, COURTEOUS)
    assert f"Check failed{HOSTILE}: the agent did not say it" in shown(app)
    assert "Passed: Asks the name" in shown(app)
    assert "<img" not in markup(app)


def test_an_order_that_a_campaign_forbids_is_not_rewritten(visit, store):
    store.save_settings(Settings(checks=[Check("No numbers", never_say=["phone number"], campaigns=["Renewals"])]))
    assert "Say instead" not in shown(card_of(visit, store, BALD))


def test_a_signal_leads_even_where_no_agent_spoke(visit, store):
    app = card_of(visit, store, [("callee", "Take me off your list.")])
    assert "Next: Take the customer off the calling list today." in shown(app)
    assert "No known agent" in app.info[0].value


def test_a_quotation_of_an_endless_sentence_keeps_the_marked_words():
    card = grader_for().grade(Call((Turn("agent", f"{'and then ' * 200}you are an idiot {'and so on ' * 200}"),)))
    (insult,) = (finding for finding in card.conduct.findings if finding.kind == "insult")
    quoted = quotation(insult, LABELS["insult"])
    assert "idiot</mark>" in quoted
    assert len(quoted.striptags()) < 350


def test_a_stored_card_says_which_kind_was_hidden_where(visit, store):
    app = card_of(visit, store, [("agent", "And your PIN?"), ("callee", "4821. I live at 12 Mill Lane.")])
    assert "Masked: PIN, street address" in shown(app)
    assert 'title="Masked: PIN">####</mark>' in markup(app)


def test_a_phone_number_as_the_id_is_masked_in_the_title(visit, store):
    key = store.save(Call((Turn("agent", "Good morning."),), "4155550134")).key
    app = visit("calls", call=str(key))
    assert "########34" in markup(app)
    assert "4155550134" not in markup(app) + words(app)


def card_with(visit, store, **call):
    call = {"call_id": "one", "transcript": [{"speaker": "agent", "text": "Good morning."}], **call}
    import_calls(store, Upload("call.json", json.dumps(call).encode()))
    return visit("calls", call=str(store.select()[0]))


def test_times_names_and_fields_are_shown_as_text(visit, store):
    turns = [
        {"speaker": "agent", "name": "<b>Ada</b>", "at_seconds": 0, "text": "Good morning."},
        {"speaker": "callee", "at_seconds": 3725.6, "text": "Hello."},
    ]
    text = shown(card_with(visit, store, transcript=turns, fields={"team": "<i>Billing</i>", "csat": "4"}))
    assert "Agent0<b>Ada</b>0:00Good morning." in text
    assert "Customer11:02:05Hello." in text
    assert "Team: <i>Billing</i> · CSAT: 4" in text


@pytest.mark.parametrize(
    ("address", "linked"),
    [
        ("https://audio.invalid/a.wav?x=1&y=2", True),
        ("http://audio.invalid/a.wav", False),
        ("javascript:alert(1)", False),
        ("https://audio.invalid\\other.invalid/a.wav", False),
    ],
)
def test_only_an_https_recording_is_linked_and_none_is_fetched(visit, store, address, linked):
    page = markup(card_with(visit, store, recording_url=address))
    assert (f'href="{escape(address)}"' in page, "Listen to the recording" in page) == (linked, linked)
    assert "src=" not in page


@pytest.mark.parametrize(
    ("turns", "review", "old_words"),
    [
        (BALD, {"politeness": "COURTEOUS"}, ["1 bare order", "Say instead", "serves the agent", "flagged turns"]),
        (DEFLECTED, {"apology": "EFFECTIVE_APOLOGY"}, ["deflects", "✕Owns the fault", "follow up"]),
        (DEFLECTED, {"apology": "PARTIAL_APOLOGY"}, ["deflects"]),
        ([*REPAIRED, *UNADDRESSED[1:]], {"apology": "NO_GRIEVANCE"}, ["!Complaint", "Later complaint", "follow up"]),
        ([("agent", THREAT), ("callee", "Oh.")], {"conduct": "CIVIL"}, ["Never say this", "read the call today"]),
    ],
)
def test_an_overridden_card_no_longer_argues_for_the_old_verdict(visit, store, turns, review, old_words):
    def unfolded(app):
        return Markup(re.sub("<details.*?</details>", "", markup(app))).striptags()

    before = unfolded(card_of(visit, store, turns))
    store.review(key := store.select()[0], **review)
    after = unfolded(app := visit("calls", call=str(key)))
    assert [(old in before, old in after) for old in old_words] == [(True, False)] * len(old_words)
    assert "Overruled by a reviewer" in after
    assert not app.code


@pytest.mark.parametrize(("turns", "marked"), [(BALD[:1], True), ([*BALD[:1], ("callee", "")], True), (BALD, False)])
def test_a_call_in_which_the_customer_never_speaks_says_so(visit, store, turns, marked):
    assert ("Customer never spoke" in shown(card_of(visit, store, turns))) == marked


def test_no_tooltip_holds_an_internal_name(visit, store):
    app = card_of(visit, store, [*BALD, ("agent", THREAT), *REPAIRED, *UNADDRESSED[1:]])
    tooltips = re.findall('title="([^"]*)"', markup(app))
    assert len(tooltips) > 20
    assert not [tip for tip in tooltips if re.search(r"[A-Z]{4}|\w_\w|[a-z]{2}\.[a-z]{2}|allee", tip)]


@pytest.mark.parametrize(("more", "praised"), [([], True), ([("agent", THREAT)], False)])
def test_the_weight_is_called_polite_only_where_nothing_is_at_fault(visit, store, more, praised):
    turns = [("agent", "Thank you. Could you perhaps spell it?"), ("callee", "Yes."), *more]
    text = shown(card_of(visit, store, turns))
    assert "where neutral is 0.27" in text
    assert bool(re.search(r"(Polite|Deferential)0\.", text)) == praised
