import random

import pytest

from auditors.store import Verdicts
from tests.dashboard.cards import THREAT, add_scripts, markup, param, shown
from tests.dashboard.reading import BARE, HOSTILE, add_calls, figures, links, words
from tests.dashboard.test_review import button
from tests.scripted_calls import COURTEOUS, DEFLECTED

CLEAN = Verdicts(False, "NO_GRIEVANCE", "CIVIL")


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("auditors.store.audits._dice", random.Random(0))


def start(visit, **params):
    return visit("calls", show="audit", **params).button("start_audit").click().run()


def answer(app, *answers):
    for radio, chosen in zip(app.radio, answers, strict=False):
        radio.set_value(chosen)
    return button(app, "judge").click().run()


def audited(store, count):
    """Reviewers find a bare order in every call."""
    for key in store.draw_for_audit(store.select(), count):
        store.judge(key, Verdicts(True, "NO_GRIEVANCE", "CIVIL"))


def test_a_faulty_call_and_a_clean_one_look_the_same_but_for_their_words(visit, store):
    faulty = [("agent", f"{BARE} {THREAT}"), *DEFLECTED[1:]]
    clean = [*COURTEOUS, ("agent", "Thank you.")]
    keys = add_scripts(store, faulty=faulty, clean=clean)
    store.review(keys["faulty"], apology="PARTIAL_APOLOGY", note="Curt.")
    store.draw_for_audit(keys.values(), 2)
    pages = []
    for name, turns in (("faulty", faulty), ("clean", clean)):
        app = visit("calls", show="audit", call=str(keys[name]))
        page = markup(app).replace("&#39;", "'").replace(f"/* {keys[name]} ", "/* ")
        for _, text in turns:
            assert text in page
            page = page.replace(text, "")
        assert [radio.value for radio in app.radio] == [None] * 3
        pages.append((page, words(app), [radio.options for radio in app.radio], links(app)))
    assert pages[0] == pages[1]


def test_the_grades_appear_once_all_questions_are_answered_and_a_slip_can_be_corrected(visit, store):
    add_scripts(store, one=DEFLECTED)
    app = answer(start(visit), False, "NO_GRIEVANCE")
    assert store.draw_of(1).judgement is None
    answer(app, False, "NO_GRIEVANCE", "CIVIL")
    assert "No complaint, where the machine says “Deflecting apology”" in shown(app)
    answer(app, False, "NON_APOLOGY", "CIVIL")
    assert "The audit and the machine agree" in words(app)
    assert store.draw_of(1).judgement.revised
    button(app, "next").click().run()
    assert "1 random call judged, out of all 1 graded call here." in shown(app)


def test_a_link_that_picks_calls_by_their_grades_audits_all_of_them(visit, store):
    add_scripts(store, clean=COURTEOUS, faulty=DEFLECTED)
    app = start(visit, having="complaint", words="furious")
    assert store.audit_sample().chances.tolist() == [0, 0.5, 0.5]
    assert set(app.query_params) == {"show", "call"}


def test_a_skipped_call_comes_back_to_the_next_reviewer(visit, store):
    add_calls(store, 5)
    app = start(visit)
    first = param(app, "call")
    assert param(button(app, "skip").click().run(), "call") not in (first, None)
    assert param(start(visit), "call") == first


def test_the_first_of_two_reviewers_counts(visit, store):
    add_calls(store, 1)
    app = start(visit)
    store.judge(1, CLEAN, reviewer="ana")
    assert "colleague judged this call first" in answer(app, True, "NO_GRIEVANCE", "RUDE").toast[0].value
    assert store.draw_of(1).judgement.verdicts == CLEAN


def test_overview_shows_corrected_rates_only_once_there_is_an_audit(visit, store):
    add_calls(store, 30)
    audited(store, 19)
    assert "corrected" not in words(visit())
    audited(store, 11)
    assert figures(visit())["Calls with a bare order, corrected"] == "100.0%"


def test_the_results_name_what_they_cover_and_lead_to_the_missed_calls(visit, store):
    add_calls(store, 22, campaign=HOSTILE)
    audited(store, 22)
    add_calls(store, 8)
    app = visit("calls", show="audit")
    assert "True rates, on part of the selected calls" in words(app)
    assert f"22 of the 30 graded calls here (campaign {HOSTILE})" in shown(app)
    assert "outside" not in words(app)
    assert "<img" not in markup(app)
    missed = visit("calls", **links(app)["22 missed, 0 false alarms"], p="2")
    assert shown(missed).count("Bare order, where the machine says “No bare order”") == 2


def test_a_viewer_reads_the_results_and_judges_nothing(visit, store, sign_in_as):
    add_calls(store, 30)
    audited(store, 20)
    (waiting,) = store.draw_for_audit(store.select())
    sign_in_as("viewer")
    app = visit("calls", show="audit")
    assert "Calls with a bare order, corrected" in figures(app)
    for page in (
        app,
        *(visit("calls", show="audit", call=str(key)) for key in (waiting, store.audit_sample()[0][0].key)),
    ):
        assert not [each for each in page.button if (each.key or "").split(" ")[0] in ("start_audit", "next", "skip")]
        assert not page.radio
