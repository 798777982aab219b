"""What a team has written beside its calls is masked again under later rules."""

from datetime import date

from auditors.readers import Upload
from auditors.store import regrade
from auditors.store.coaching_notes import CoachingNote
from tests.store.making import BALD, bytes_under, call, later_release


def write_everywhere(store):
    key = store.save(call("a", BALD, agent="ag_1", campaign="Lindqvist")).key
    store.review(key, note="Ask Lindqvist.")
    store.dispute(key, "politeness", "Ask Lindqvist.")
    note = {"day": date(2026, 3, 1), "measure": "bald", "dimension": "campaign"}
    store.add_coaching_note(CoachingNote(**note, name="Lindqvist", text="As Lindqvist asked."))
    for table in (
        "agent,name,team,desk\nag_1,Ida,Day,Lindqvist\nLindqvist,Tom,Day,\nag_3,Lindqvist,Day,\n",
        "call id,csat,desk\na,5,Lindqvist\nlater,,Lindqvist\n",
    ):
        store.add_roster(Upload("roster.csv", table.encode()))
    store.rename_agents(["Lindqvist"], "Eva")
    return key


def test_the_rest_is_kept_and_a_note_follows_its_campaign(store):
    write_everywhere(store)
    with later_release("Lindqvist"):
        regrade(store, jobs=1)
        (card,) = store.cards()
        assert (card.agent, card.fields, store.rostered_calls()) == ("Ida", {"team": "Day", "csat": "5"}, 1)
        assert [(note.name, note.text) for note in store.coaching_notes()] == [(card.campaign, "As ######### asked.")]
        assert "Lindqvist" not in str(store.roster().entries)
        generation = store.generation()
        regrade(store, jobs=1)
        assert store.generation() == generation


def test_nothing_of_it_stays_on_disk(sqlite_store, folder):
    write_everywhere(sqlite_store)
    assert b"Lindqvist" in bytes_under(folder)
    with later_release("Lindqvist"):
        regrade(sqlite_store, jobs=1)
    assert b"Lindqvist" not in bytes_under(folder)
