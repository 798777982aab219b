import inspect
import io
import json
import re

import pytest

from auditors.analytics import Filters
from auditors.call import Call, Turn
from auditors.output.exports.stored import export_calls
from auditors.store import NoSuchCall, Store
from auditors.store.coaching_notes import CoachingNote
from dashboard import guarded_store
from dashboard.access import Policy
from dashboard.components import stores
from dashboard.components.navigation import PAGES
from dashboard.guarded_store import NotAllowed
from dashboard.roles import Visitor
from tests.dashboard.reading import NOON, add_calls, links

KAREN = Visitor("agent", "Karen")
HERS, HIS, NOBODYS = [1, 2], [3, 4, 5], [6]
OF_OTHERS = ("Bogdan", "zeppelin", "Airships", "v-nine", "call-2", "call-3", "call-4", "call-5")


@pytest.fixture
def floor(store):
    add_calls(store, 2, "Spell your surname.", agent="Karen")
    add_calls(store, 3, "Spell zeppelin.", agent="Bogdan", campaign="Airships", version="v-nine")
    add_calls(store, 1, "Repeat zeppelin.")
    for key in (HERS[0], HIS[0]):
        store.review(key)
    return store


def sent(app):
    """All that the page holds, shown or not."""
    return "\n".join(str(element.proto) for element in app._tree if getattr(element, "proto", None))


def menu(app):
    return [link.proto.label for link in app.sidebar.get("page_link")]


@pytest.mark.parametrize(
    ("email", "enters_as"),
    [
        ("ana@example.com", Visitor("admin")),
        ("KAREN@example.com", KAREN),
        ("rita@example.com", Visitor("reviewer")),
        ("twice@example.org", Visitor("viewer")),
        ("boss@example.org", Visitor("admin")),
        ("anyone@example.org", Visitor("viewer")),
        ("karen@example.net", None),
    ],
)
def test_an_address_goes_before_its_domain_and_a_lesser_role_before_a_greater(email, enters_as):
    policy = Policy(
        allowed=("@example.com", "twice@example.org", "boss@example.org"),
        reviewers=("rita@example.com",),
        viewers=("@example.org", "twice@example.org"),
        agents={"karen@example.com": " Karen "},
    )
    assert policy.admits(email) == enters_as


@pytest.mark.parametrize("role", ["viewer", "reviewer", "agent"])
@pytest.mark.parametrize("page", ["upload", "settings"])
def test_only_an_admin_uploads_or_changes_the_settings(visit, floor, sign_in_as, role, page):
    sign_in_as(role, "Karen" if role == "agent" else None)
    app = visit(page, tab="Erase")
    assert [title.value for title in app.title] == ["No access"]
    assert "Calls" in menu(app) and page.capitalize() not in menu(app)


@pytest.mark.parametrize("page", [name for name, entry in PAGES.items() if entry.right != "manage"])
def test_a_viewer_has_each_page_of_figures(visit, floor, sign_in_as, page):
    sign_in_as("viewer")
    app = visit(page)
    assert app.title[0].value == page.capitalize() and not app.error


@pytest.mark.parametrize("page", PAGES)
def test_no_page_sends_an_agent_anything_of_a_colleague(visit, floor, sign_in_as, page):
    sign_in_as(*KAREN)
    app = visit(page)
    assert not app.error
    assert not [word for word in OF_OTHERS if word in sent(app)]


@pytest.mark.parametrize("page", ["overview", "team"])
@pytest.mark.parametrize("params", [{}, {"agent": "Bogdan"}, {"who": "Bogdan"}])
def test_an_agents_front_page_is_their_own_scorecard(visit, floor, sign_in_as, page, params):
    sign_in_as(*KAREN)
    app = visit(page, **params)
    assert (app.title[0].value, menu(app)) == ("My scorecard", ["My scorecard", "Calls"])
    assert "zeppelin" not in sent(app) and not app.error


def test_the_same_search_of_a_page_finds_the_colleague_for_a_viewer(visit, floor, sign_in_as):
    sign_in_as("viewer")
    assert all(word in sent(visit("calls")) for word in OF_OTHERS)


@pytest.mark.parametrize(
    ("params", "listed"),
    [
        ({}, 2),
        ({"words": "spell"}, 2),
        ({"words": "zeppelin"}, 0),
        ({"agent": "Bogdan"}, 0),
        ({"agent": ""}, 0),
        ({"campaign": "Airships"}, 0),
    ],
)
def test_an_agent_lists_and_counts_only_their_own_calls(visit, floor, sign_in_as, params, listed):
    sign_in_as(*KAREN)
    app = visit("calls", **params)
    assert [link.proto.label for link in app.main.get("page_link")].count("Open") == listed
    assert not listed or "2 calls" in sent(app)


def test_a_colleagues_link_looks_like_one_to_no_call(visit, floor, sign_in_as):
    sign_in_as(*KAREN)
    his, missing = (sent(visit("calls", call=str(key))).replace(f"/* {key} ", "") for key in (HIS[0], 99))
    assert his == missing and "There is no such call" in his
    own = visit("calls", call=str(HERS[0]))
    assert "surname" in sent(own) and not own.error


def test_an_agent_cannot_find_a_colleagues_call_by_its_id(visit, floor, sign_in_as):
    sign_in_as(*KAREN)
    for call_id, found in (("call-0", True), ("call-3", False)):
        app = visit("calls").text_input(key="words").set_value(call_id).run()
        assert ("Open the call that has this id" in links(app)) == found


@pytest.mark.parametrize("name", ["Nobody of that name", None])
def test_an_agent_whose_name_no_call_has_sees_none(visit, floor, sign_in_as, name):
    sign_in_as("agent", name)
    for page in ("overview", "calls"):
        app = visit(page)
        assert not app.error and not re.search(r"call-\d|Renewals", sent(app))
        assert app.subheader[0].value == "No calls under your name yet"


@pytest.mark.parametrize("keys", [None, HERS + HIS + NOBODYS])
def test_an_agents_download_holds_their_calls_whatever_is_asked_for(floor, keys):
    export_calls(stores._guarded(floor, KAREN), "jsonl", file := io.BytesIO(), keys)
    assert [json.loads(line)["call_id"] for line in file.getvalue().splitlines()] == ["call-0", "call-1"]


def test_an_agents_store_knows_only_their_calls(floor):
    hers = stores._guarded(floor, KAREN)
    assert (hers.count(), hers.search("spell").tolist(), list(hers.cards_by_key(HERS + HIS))) == (2, HERS, HERS)
    assert [review.key for review in hers.reviews()] == HERS[:1]
    assert hers.review_of(HIS[0]) is None and hers.review_of(HERS[0])
    with pytest.raises(NoSuchCall):
        hers.card(HIS[0])
    data = stores.dataset(hers)
    assert data.select(Filters()).names("campaign") == ["Renewals"]
    assert not data.store.cards_by_key(HIS)


def own_keys(store, name="Karen"):
    return stores._guarded(store, Visitor("agent", name)).select().tolist()


def test_an_agent_keeps_their_calls_through_renames_and_gains_those_merged_in(floor):
    assert own_keys(floor, "KAREN") == HERS
    floor.rename_agents(["Karen"], "Karen Moss")
    floor.rename_agents(["Karen Moss"], "K. Moss")
    assert [own_keys(floor, name) for name in ("Karen", "Karen Moss", "K. Moss")] == [HERS] * 3
    floor.rename_agents(["Bogdan"], "K. Moss")
    assert own_keys(floor) == HERS + HIS


def test_a_name_that_has_passed_to_another_agent_opens_the_calls_of_neither(floor):
    floor.rename_agents(["Karen"], "Karen Moss")
    floor.rename_agents(["Bogdan"], "Karen")
    assert (own_keys(floor), own_keys(floor, "Karen Moss")) == ([], HERS)


def test_a_call_that_was_handed_over_is_open_to_both_agents_and_counts_each_ones_share(floor):
    turns = [Turn("agent", "Spell it.", "Bogdan"), Turn("callee", "No."), Turn("agent", "Could you wait?", "Rita")]
    key = floor.save(Call(tuple(turns), "handed-over", agent="Bogdan")).key
    assert (own_keys(floor, "Rita"), own_keys(floor, "Bogdan"), own_keys(floor)) == ([key], [*HIS, key], HERS)
    hers = stores.dataset(stores._guarded(floor, Visitor("agent", "Rita"))).select()
    assert (len(hers), hers.count("bald"), hers.names("agent"), len(hers.data.findings)) == (1, 0, ["Rita"], 0)


def test_a_button_drawn_earlier_follows_the_calls_as_they_now_are(floor):
    read = stores._guarded(floor, KAREN).count
    add_calls(floor, 1, agent="Karen")
    assert read() == 3


@pytest.mark.parametrize("who", [KAREN, Visitor("viewer"), Visitor("reviewer")], ids=lambda who: who.role)
def test_whatever_is_not_listed_is_refused(floor, who):
    guarded = stores._guarded(floor, who)
    methods = {name for name, _ in inspect.getmembers(Store, inspect.isfunction) if not name.startswith("_")}
    assert set(guarded_store._RIGHT_NEEDED) <= methods
    unlisted = methods - set(guarded_store._RIGHT_NEEDED)
    assert {"erase", "save", "save_settings", "set_retention", "backup", "activity", "keys_of_phone"} <= unlisted
    for name in (*unlisted, "database"):
        with pytest.raises(NotAllowed):
            getattr(guarded, name)()


@pytest.mark.parametrize("who", [KAREN, Visitor("viewer")], ids=lambda who: who.role)
def test_only_a_reviewer_or_an_admin_changes_a_verdict(floor, who):
    guarded, before = stores._guarded(floor, who), floor.generation()
    for act, argument in ((guarded.review, 2), (guarded.withdraw_reviews, 1), (guarded.swap, [1])):
        with pytest.raises(NotAllowed):
            act(argument)
    assert floor.generation() == before
    stores._guarded(floor, Visitor("reviewer")).review(2)
    assert floor.review_of(2)


def test_an_agent_disputes_their_own_calls_and_nobody_elses(floor):
    hers = stores._guarded(floor, KAREN)
    hers.dispute(HERS[1], "politeness", "I said please.", by="karen@example.com")
    with pytest.raises(NoSuchCall):
        hers.dispute(HIS[1], "politeness", "He said please.", by="karen@example.com")
    with pytest.raises(NotAllowed):
        stores._guarded(floor, Visitor("viewer")).dispute(HIS[1], "politeness", "He said please.", by=None)
    assert [len(floor.disputes_of(key)) for key in (HERS[1], HIS[1])] == [1, 0]
    assert not stores._guarded(floor, Visitor("agent", "Bogdan")).disputes_of(HERS[1])


def test_an_agent_is_not_sent_the_coaching_notes(floor):
    note = CoachingNote(day=NOON.date(), text="Ask first", measure="bald", dimension="agent", name="Karen")
    stores._guarded(floor, Visitor("reviewer")).add_coaching_note(note)
    assert [len(stores.dataset(stores._guarded(floor, who)).notes) for who in (KAREN, Visitor("viewer"))] == [0, 1]


def test_a_tab_keeps_one_role_for_life(visit, floor, sign_in_as):
    app = visit("calls")
    sign_in_as(*KAREN)
    assert [title.value for title in app.run().title] == ["Your role has changed"]
    assert "zeppelin" not in sent(app) and "zeppelin" not in sent(app.button[0].click().run())


def test_the_snapshot_that_everyone_shares_cannot_change_the_store(floor):
    shared = stores.dataset(floor).store
    assert shared.count() == 6
    for change in (lambda: shared.review(2), lambda: shared.erase([2])):
        with pytest.raises(NotAllowed):
            change()
