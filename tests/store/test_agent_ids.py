"""Agents who go by an e-mail address or a phone number stay apart, and neither is kept."""

import pytest
from click.testing import CliRunner

from auditors.analytics import Dataset, Filters
from auditors.cli import cli
from auditors.readers import Upload
from auditors.text.masking import mask, mask_agent, mask_name
from tests.store.making import bytes_under, call

JO, JAN, LINE, OTHER_LINE = IDS = ["jo.lund@example.com", "ja.lind@example.com", "+1 415 555 0134", "+1 415 555 0234"]


def agents(store):
    return Dataset(store).select().sizes("agent")


def spoken_by(call_id, *names, callee=None):
    turns = [turn for name in names for turn in [("agent", "Spell it.", name), ("callee", f"No, {call_id}.", callee)]]
    return call(call_id, turns)


def test_the_letters_never_change_as_stores_and_rosters_hold_them():
    assert list(map(mask_agent, (JO, LINE, "Jo Lund", "agent-17"))) == [
        "j###-kjfrf",
        "###34-swt",
        "Jo Lund",
        "agent-17",
    ]


@pytest.mark.parametrize(
    "spellings",
    [(JO, JO.upper(), "jo.lund%40example.com"), (LINE, "4155550134", "(415) 555-0134", "%2B14155550134")],
)
def test_one_id_in_any_spelling_is_one_agent_and_is_not_masked_further(spellings):
    (shown,) = set(map(mask_agent, spellings))
    assert shown == mask_agent(shown) == mask_name(shown) == mask(shown)


def test_no_two_numbers_of_an_exchange_are_alike():
    assert len({mask_agent(f"415555{line:04}") for line in range(10_000)}) == 10_000


def test_they_stay_apart_and_a_roster_names_them(sqlite_store, folder):
    store = sqlite_store
    for number, agent in enumerate(IDS):
        store.save(call(f"c{number}", agent=agent))
    store.save(spoken_by("both", JO, JAN))
    store.save(call("bare"))
    assert [len(Dataset(store).select(Filters(agents=(agent,)))) for agent in IDS] == [2, 2, 1, 1]
    added = store.add_roster(Upload("a.csv", f"agent,name,team\n{JO.upper()},Jo,Day\n4155550134,Sam,Day\n".encode()))
    assert (added.matched, added.problems) == (2, [])
    assert store.add_roster(Upload("b.csv", f"call id,agent\nbare,{OTHER_LINE}\n".encode())).problems == []
    store.rename_agents([JAN], "Jan")
    store.describe_agent(OTHER_LINE, {"team": "Night"})
    assert dict(agents(store)) == {"Jo": 2, "Jan": 2, "Sam": 1, mask_agent(OTHER_LINE): 2}
    assert len(Dataset(store).select(Filters(fields={"team": "Night"}))) == 2
    printed = CliRunner().invoke(cli, ["scorecard"], env={"AUDITORS_STORE": str(folder)})
    assert mask_agent(OTHER_LINE) in printed.output
    store.separate_agent(JAN)
    store.reset_agents(JO)
    assert {mask_agent(JO), mask_agent(JAN)} < set(dict(agents(store)))
    assert not [part for part in (b"lund", b"lind", b"example", b"555 0", b"5550") if part in bytes_under(folder)]


def test_a_callee_gets_no_letters_and_becomes_no_agent_by_a_swap(sqlite_store):
    key = sqlite_store.save(spoken_by("a", JO, callee=JAN)).key
    assert [turn.name for turn in sqlite_store.card(key).turns] == [mask_agent(JO), "#" * len(JAN)]
    sqlite_store.swap([key])
    assert not any(dict(agents(sqlite_store)))
    sqlite_store.swap([key])
    assert dict(agents(sqlite_store)) == {mask_agent(JO): 1}
