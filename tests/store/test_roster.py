import json
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from auditors.analytics import Dataset
from auditors.errors import StoreError
from auditors.readers import Upload
from auditors.store import Store, field_columns, frames, regrade, schema
from tests.store.making import bytes_under, call, said
from tests.store.test_format_1 import FILE_NAME, FIXTURES, lay_out


def roster(text):
    return Upload("roster.csv", text.encode())


def column(store, name):
    """It also checks that frames that were kept current equal those read afresh."""
    kept, fresh = (
        [each if isinstance(each, str) else None for each in facts.get(name, [None] * len(facts))]
        for facts in (store.facts(), frames.Frames(store.database).current().facts)
    )
    assert kept == fresh
    return kept


def test_fields_are_columns_under_one_spelling_and_outlast_a_regrade(store):
    store.save(call("a"))
    assert column(store, "field:customer_tier") == [None]
    store.save(call("b", fields={"Customer Tier": "Gold", "phone": "415-555-0134"}))
    store.save(call("c", fields={"customerTier": "Blue"}))
    assert column(store, "field:customer_tier") == [None, "Gold", "Blue"]
    assert "field:phone" not in store.facts()
    with store.database.writing() as write:
        write.connection.execute(update(schema.facts).values(fields=None, rules="1-older"))
    assert regrade(store, jobs=1) == 3
    assert column(store, "field:customer_tier") == [None, "Gold", "Blue"]


def test_calls_of_format_1_take_a_roster_by_agent_and_by_id(location, tmp_path):
    (old := tmp_path / "old.backup").write_bytes((FIXTURES / FILE_NAME).read_bytes())
    with Store.open(lay_out(old, location)) as store:
        card = next(card for card in store.cards() if card.agent and "#" not in card.call_id)
        store.add_roster(roster(f"agent,team\n{card.agent},Day\n"))
        assert store.add_roster(roster(f"call id,csat\n{card.call_id},4\n")).matched == 1
        before = list(zip(column(store, "field:team"), column(store, "field:csat"), strict=True))
        assert regrade(store, jobs=1)
        assert before == list(zip(column(store, "field:team"), column(store, "field:csat"), strict=True))
        assert ("Day", "4") in before


def test_a_field_of_ids_gets_no_column(sqlite_store, monkeypatch):
    for module in (field_columns, frames):
        monkeypatch.setattr(module, "MOST_VALUES", 3)
    for number in range(6):
        sqlite_store.save(call(f"c{number}", fields={"ticket": f"t{number}", "team": "Day"}))
        sqlite_store.facts()
    assert (column(sqlite_store, "field:ticket"), column(sqlite_store, "field:team")) == ([None] * 6, ["Day"] * 6)


def test_a_roster_names_agents_and_fills_gaps_in_stored_and_later_calls(store):
    store.save(call("a", agent="AG_1"))
    store.save(call("b", agent="ag_1", fields={"Team": "Night"}))
    added = store.add_roster(roster("agent,name,team\nag_1,Ida Lund,Day\nag_2,Tom,Night\n"))
    assert (added.rows, added.matched, added.problems) == (2, 1, [])
    store.save(call("c", agent="ag_2"))
    assert column(store, "agent") == ["Ida Lund", "Ida Lund", "Tom"]
    assert column(store, "field:team") == ["Day", "Night", "Night"]
    assert [(card.agent, card.fields) for card in store.cards()][:2] == [
        ("Ida Lund", {"team": "Day"}),
        ("Ida Lund", {"Team": "Night"}),
    ]


def test_a_newer_roster_corrects_an_older_one_by_id_or_by_name(store):
    store.save(call("a", agent="ag_1"))
    store.add_roster(roster("agent,name,team,site\nag_1,Ida,Day,Leeds\n"))
    store.add_roster(roster("agent,team\nIda,Night\n"))
    assert store.card(1).fields == {"team": "Night", "site": "Leeds"}
    store.add_roster(roster("agent,name,site\nag_1,Ida Lund,\n"))
    assert (store.card(1).agent, store.card(1).fields) == ("Ida Lund", {"team": "Night"})
    store.clear_roster("agents")
    assert (column(store, "agent"), column(store, "field:team")) == (["ag_1"], [None])


def test_a_roster_by_call_id_fills_gaps_and_keeps_no_id(store):
    store.save(call("call-4155550134"))
    store.save(call("b", agent="Tom", fields={"csat": "2"}))
    store.facts()
    table = "Call ID,Agent,CSAT,E-mail\ncall-4155550134,ag_1,5,jo@example.com\nb,ag_1,4,\nlater,,3,\n"
    added = store.add_roster(roster(table))
    assert (added.rows, added.matched, len(added.problems)) == (3, 2, 1)
    store.add_roster(roster("agent,name\nag_1,Ida\n"))
    store.save(call("later"))
    assert (column(store, "agent"), column(store, "field:csat")) == (["Ida", "Tom", None], ["5", "2", "3"])
    assert [card.fields["csat"] for card in store.cards()] == ["5", "2", "3"]
    with store.database.reading() as connection:
        stored = repr(connection.execute(schema.roster_calls.select()).all())
    assert not [secret for secret in ("4155550134", "later", "example.com") if secret in stored]
    store.clear_roster("calls")
    assert column(store, "field:csat") == [None, "2", None]


def test_erasure_and_retention_take_a_calls_row_and_a_backup_brings_it_back(store, tmp_path):
    now = datetime.now(UTC)
    twins = [
        store.save(said(text, "twin", started_at=now - timedelta(at))).key for at, text in enumerate(("Yes.", "No."))
    ]
    store.save(call("kept", started_at=now))
    store.add_roster(roster("call id,csat\ntwin,1\nkept,2\nnever,3\n"))
    store.backup(tmp_path / "backup")
    store.erase(twins[:1])
    assert store.rostered_calls() == 3
    store.erase(twins[1:])
    assert store.rostered_calls() == 2
    with store.database.writing() as write:
        write.connection.execute(update(schema.roster_calls).values(added_on=now.date() - timedelta(40)))
    store.set_retention(30)
    assert (store.rostered_calls(), column(store, "field:csat")) == (1, ["2"])
    with Store.open(tmp_path / "other") as other:
        other.restore(tmp_path / "backup")
        assert column(other, "field:csat") == ["1", "1", "2"]


def test_renames_and_merges_chain_and_can_be_undone(store):
    for agent in ("k1", "k2", "Tom"):
        store.save(call(agent, agent=agent))
    store.rename_agents(["k1"], "Karen")
    store.describe_agent("Karen", {"Team": "Day"})
    store.rename_agents(["k2", "Karen"], "Karen S")
    assert (column(store, "agent"), column(store, "field:team")) == (["Karen S"] * 2 + ["Tom"], ["Day", "Day", None])
    assert [store.agent_name(name) for name in ("k1", "Karen", "Tom")] == ["Karen S", "Karen S", "Tom"]
    store.separate_agent("k2")
    assert (column(store, "agent"), column(store, "field:team")) == (["Karen S", "k2", "Tom"], ["Day", None, None])
    store.rename_agents("Karen S", "k1")
    assert column(store, "agent") == ["k1", "k2", "Tom"]


def test_a_wrong_merge_is_undone_with_the_names_that_there_were(store):
    for agent in ("k1", "t1", "t2", "b1"):
        store.save(call(agent, agent=agent))
    store.add_roster(roster("agent,name,team\nk1,Karen,Day\nt1,Tom,Night\nt2,Tom,Night\nb1,Bo,Day\n"))
    store.rename_agents(["Tom"], "Karen")
    store.rename_agents(["Karen"], "Bo")
    store.separate_agent("Karen")
    assert column(store, "agent") == ["Karen", "Karen", "Karen", "Bo"]
    store.separate_agent("Tom")
    assert column(store, "agent") == ["Karen", "Tom", "Tom", "Bo"]
    assert column(store, "field:team") == ["Day", "Night", "Night", "Day"]


def test_a_whole_number_is_one_value_with_or_without_its_point(sqlite_store):
    for call_id, fields in (("a", {"csat": "4"}), ("b", {"csat": "4.0"}), ("c", {})):
        sqlite_store.save(call(call_id, fields=fields))
    sqlite_store.add_roster(roster("call id,csat,version\nc,4.0,2.0\n"))
    assert (column(sqlite_store, "field:csat"), column(sqlite_store, "version")) == (["4"] * 3, [None, None, "2.0"])


def test_a_name_that_is_given_again_belongs_to_its_new_bearer(sqlite_store):
    for agent in ("k1", "k2"):
        sqlite_store.save(call(agent, agent=agent))
    sqlite_store.add_roster(roster("agent,name\nk1,Karen\nk2,Tom\n"))
    sqlite_store.rename_agents(["Tom"], "Karen")
    sqlite_store.separate_agent("k2")
    sqlite_store.rename_agents(["k2"], "Tom")
    assert sqlite_store.agent_name("Tom") == "Tom"
    assert Dataset(sqlite_store).of_agents(["Tom"]).facts["key"].tolist() == [2]


@pytest.mark.parametrize(
    "change",
    [
        lambda store: store.rename_agents(["Ida"], " "),
        lambda store: store.rename_agents(["Ida"], "ida@example.com"),
        lambda store: store.describe_agent("Ida", {"team": "415-555-0134"}),
        lambda store: store.reset_agents(["Nobody"]),
        lambda store: store.clear_roster("all"),
    ],
)
def test_a_change_that_is_refused_changes_nothing(sqlite_store, change):
    sqlite_store.describe_agent("Ida", {"team": "Day"})
    with pytest.raises(StoreError):
        change(sqlite_store)
    assert sqlite_store.roster().table() == (["agent", "name", "team"], [["Ida", None, "Day"]])
    assert "Ida" not in json.dumps([entry.detail for entry in sqlite_store.activity()])


@pytest.mark.parametrize(
    "forget", [lambda store: store.clear_roster("agents"), lambda store: store.reset_agents(["ag_1"])]
)
def test_a_name_that_is_forgotten_stays_in_no_file(sqlite_store, folder, forget):
    sqlite_store.save(call("a", agent="ag_1"))
    sqlite_store.add_roster(roster("agent,name\nag_1,Ida Quillfeather\n"))
    assert column(sqlite_store, "agent") == ["Ida Quillfeather"]
    assert b"Quillfeather" in bytes_under(folder)
    forget(sqlite_store)
    assert b"Quillfeather" not in bytes_under(folder)
