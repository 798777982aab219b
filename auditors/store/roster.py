"""What a team says of its agents and of single calls. It is laid over calls as they are read, and changes none."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs
from sqlalchemy import Connection, delete, func, insert, select, update

from auditors.call import Call
from auditors.errors import StoreError
from auditors.labels import counted
from auditors.readers.identity import digest_of_id
from auditors.readers.tables.roster import RosterRow, RosterTable
from auditors.store.database import Database, Write, in_batches, storable
from auditors.store.records import Kept
from auditors.store.schema import facts, identities, roster_agents, roster_calls
from auditors.text.field_names import field_key, field_value
from auditors.text.masking import mask_agent, mask_fields, mask_name, unless_hidden

Details = Mapping[str, str]

CALL_COLUMNS = ("agent", "version", "outcome")  # details of these names are the call's own, and no fields

_IS_MATCHED = select(identities.c.key).where(identities.c.id_digest == roster_calls.c.id_digest).exists()
_decode = msgspec.json.Decoder(dict[str, str]).decode


class RosterEntry(Struct, frozen=True):
    agent: str  # as the calls have it
    name: str | None = None  # what to show instead
    details: Details = {}
    former: str | None = None  # the first name that a rename or merge displaced


class Roster:
    """The agents' names and details. Letter case does not tell two agents apart."""

    def __init__(self, entries: Iterable[RosterEntry] = ()) -> None:
        self._entries = {entry.agent.casefold(): entry for entry in entries}
        self.entries = sorted(self._entries.values(), key=lambda entry: entry.agent.casefold())
        self._names = {entry.name.casefold(): entry.name for entry in self.entries if entry.name}
        self._aliases: dict[str | None, list[str]] = {}
        self._details: dict[str, dict[str, str]] = {}
        for entry in sorted(self.entries, key=lambda entry: not entry.name):  # those under the shown name itself win
            self._aliases.setdefault(entry.name, []).append(entry.agent)
            self._details.setdefault((entry.name or entry.agent).casefold(), {}).update(entry.details)
        self.fields = sorted({field for entry in self.entries for field in entry.details})

    def entry(self, agent: str) -> RosterEntry:
        """An agent whose id is an e-mail address or a phone number is found by it too."""
        agent = mask_agent(agent)
        return self._entries.get(agent.casefold()) or RosterEntry(agent)

    def shown(self, agent: str) -> str:
        """The name for an agent as the calls have them."""
        entry = self.entry(agent)
        return entry.name or entry.agent

    def name_of(self, agent: str) -> str:
        """Today's name for an id or an earlier name. A name that someone bears today is theirs, whoever had it once."""
        return self._names.get(agent.casefold()) or self.shown(agent)

    def aliases_of(self, name: str) -> list[str]:
        """The ids and earlier names that are shown as this one."""
        return self._aliases.get(name, [])

    def details_of(self, agent: str) -> Details:
        """Agents who were merged have each other's details, unless their own differ."""
        return {**self._details.get(self.shown(agent).casefold(), {}), **self.entry(agent).details}

    def table(self) -> tuple[list[str], list[list[Any]]]:
        """The header and the rows of a roster file that says all this."""
        rows = [[entry.agent, entry.name, *map(entry.details.get, self.fields)] for entry in self.entries]
        return ["agent", "name", *self.fields], rows


class Added(NamedTuple):
    """What became of a roster file."""

    by_call: bool
    rows: int
    matched: int  # those of the rows that a stored call has, so far
    problems: list[str]  # what was left out, and why

    @property
    def text(self) -> str:
        saved = f"Saved {counted(self.rows, 'row')} by {'call id' if self.by_call else 'agent'}."
        if not (waiting := self.rows - self.matched):
            return saved
        return f"{saved} No stored call matches {waiting:,} of them: those apply once such a call arrives."


def stored_roster(connection: Connection) -> Roster:
    rows = connection.execute(select(roster_agents))
    return Roster(RosterEntry(row.agent, row.name, _decode(row.details), row.former) for row in rows)


def save_entries(write: Write, entries: Iterable[RosterEntry]) -> None:
    """Replace all of the stored entries."""
    roster = Roster(entries)
    details = _safe([entry.details for entry in roster.entries])
    write.connection.execute(delete(roster_agents))
    rows = [
        {
            "agent": _valid(entry.agent),
            "name": entry.name and _valid(entry.name),
            "details": _encode(kept),
            "former": entry.former,
        }
        for entry, kept in zip(roster.entries, details, strict=True)
        if entry.name or kept
    ]
    if rows:
        write.connection.execute(insert(roster_agents), rows)


def add_table(write: Write, table: RosterTable, agents: Iterable[str]) -> Added:
    """What it gives replaces what earlier rosters gave, and an empty cell takes a detail away.

    `agents` are those of the stored calls, as they are shown.
    """
    hidden = hidden_among([row.details for row in table.rows])
    problems = [f"Values of “{field}” that masking hides were left out." for field in sorted(hidden)]
    if table.by_call:
        matched = _amend_calls(write, table.rows)
    else:
        roster = stored_roster(write.connection)
        shown = {name.casefold() for name in agents}
        matched = sum(roster.name_of(row.subject).casefold() in shown for row in table.rows)
        amend_agents(write, [RosterEntry(mask_agent(row.subject), row.name, row.details) for row in table.rows])
    return Added(table.by_call, len(table.rows), matched, table.problems + problems)


def amend_agents(write: Write, given: Iterable[RosterEntry]) -> None:
    """A row under a name that is shown in place of an id speaks of that id too."""
    roster, amended = stored_roster(write.connection), []
    by_agent = {new.agent.casefold(): new for new in given}
    known = {entry.agent.casefold() for entry in roster.entries}
    for old in (*roster.entries, *(RosterEntry(new.agent) for agent, new in by_agent.items() if agent not in known)):
        new = by_agent.get(old.agent.casefold()) or by_agent.get((old.name or "").casefold()) or old
        details = {**old.details, **{field_key(header): value for header, value in new.details.items()}}
        name = new.name or old.name
        amended.append(RosterEntry(old.agent, name, details, old.former if name == old.name else None))
    save_entries(write, amended)


def reset_agents(write: Write, agents: Iterable[str]) -> None:
    """Each is an agent as the calls have them, or a name that some were given."""
    entries, gone = stored_roster(write.connection).entries, {mask_agent(agent).casefold() for agent in agents}
    spellings = [{entry.agent.casefold(), (entry.name or "").casefold()} for entry in entries]
    if gone.difference(*spellings):
        raise StoreError("The roster has no such agent, so there is nothing to forget.")
    save_entries(write, [entry for entry, spelt in zip(entries, spellings, strict=True) if gone.isdisjoint(spelt)])
    write.note_removal()


def clear_agents(write: Write) -> None:
    save_entries(write, [])
    write.note_removal()


def rename_agents(write: Write, names: Collection[str], into: str) -> None:
    """Show as `into` whoever is shown under one of these names now."""
    roster, into = stored_roster(write.connection), _valid(into)
    moved = {mask_agent(name).casefold() for name in names}
    entries = [*roster.entries, *(roster.entry(name) for name in names if name)]
    chosen = [entry for entry in entries if roster.shown(entry.agent).casefold() in moved]
    save_entries(write, [*entries, *(_named(entry, into, entry.former or entry.name) for entry in chosen)])


def separate_agent(write: Write, agent: str) -> None:
    """Separating an earlier name also moves back the agents who bore it, directly or through earlier merges."""
    roster = stored_roster(write.connection)
    own = roster.entry(agent)
    parted = [structs.replace(own, name=None, former=None)]
    others = [entry for entry in roster.entries if entry.name == own.name and entry is not own]
    for gone in parted:  # the list grows as the loop runs
        for entry in [entry for entry in others if entry.former == gone.agent]:
            others.remove(entry)
            parted.append(_named(entry, own.agent, entry.former))
    save_entries(write, [*roster.entries, *parted])


def _named(entry: RosterEntry, name: str, former: str | None) -> RosterEntry:
    is_as_it_came = entry.agent == name
    former = None if is_as_it_came or former == name else former
    return structs.replace(entry, name=None if is_as_it_came else name, former=former)


def _amend_calls(write: Write, given: list[RosterRow]) -> int:
    """A call's id is kept only as its keyed digest. Returns how many of the rows match a stored call."""
    key = write.key()
    run, today, matched = write.connection.execute, datetime.now(UTC).date(), 0
    for some in in_batches(given):
        new = {key.keyed(digest_of_id(row.subject)): row.details for row in some}
        these = roster_calls.c.id_digest.in_(new)
        old = {row.id_digest: _decode(row.details) for row in run(select(roster_calls).where(these))}
        both = _safe([{**old.get(digest, {}), **details} for digest, details in new.items()])
        run(delete(roster_calls).where(these))
        rows = zip(new, both, strict=True)
        if kept := [{"id_digest": each, "details": _encode(rest), "added_on": today} for each, rest in rows if rest]:
            run(insert(roster_calls), kept)
        found = run(select(identities.c.key, identities.c.id_digest).where(identities.c.id_digest.in_(new))).all()
        matched += len({row.id_digest for row in found})
        changed = update(facts).where(facts.c.key.in_([row.key for row in found]))
        run(changed.values(generation=write.state.generation))
    return matched


def count_call_rows(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(roster_calls)).scalar_one()


def clear_calls(write: Write) -> None:
    if write.connection.execute(delete(roster_calls)).rowcount:
        write.note_removal()


def forget_calls(write: Write, digests: list[bytes]) -> None:
    """Follows the erasure of the calls with these ids. A row stays for as long as another call has its id."""
    for some in in_batches(digests):
        write.connection.execute(delete(roster_calls).where(roster_calls.c.id_digest.in_(some), ~_IS_MATCHED))


def expire_unmatched(write: Write) -> None:
    """A row whose call never came is kept no longer than a call would be."""
    if oldest := write.state.oldest_kept():
        old = delete(roster_calls).where(roster_calls.c.added_on < oldest.date(), ~_IS_MATCHED)
        if write.connection.execute(old).rowcount:
            write.note_removal()


def mask_roster_again(database: Database, *, calls_too: bool) -> None:
    """Take out what today's rules hide and earlier rules let through."""
    with database.reading() as connection:
        entries = stored_roster(connection).entries
        query = select(roster_calls.c.details).distinct()
        stored = connection.scalars(query).all() if calls_too else []
    given = list(map(_decode, stored))
    changed = {text: new for text, old, new in zip(stored, given, _safe(given), strict=True) if new != old}
    if not changed and _masked_again(entries) == entries:
        return
    with database.writing() as write:
        run = write.connection.execute
        save_entries(write, _masked_again(stored_roster(write.connection).entries))
        for some in in_batches(changed):
            these = roster_calls.c.details.in_(some)
            rows = run(delete(roster_calls).where(these).returning(roster_calls)).all()
            if kept := [{**row._asdict(), "details": _encode(rest)} for row in rows if (rest := changed[row.details])]:
                run(insert(roster_calls), kept)
        write.note_removal()


def _masked_again(entries: list[RosterEntry]) -> list[RosterEntry]:
    def masked(name: str | None) -> str | None:
        return name and unless_hidden(mask_agent(name))

    return [
        RosterEntry(mask_agent(old.agent), masked(old.name), details, masked(old.former))
        for old, details in zip(entries, _safe([entry.details for entry in entries]), strict=True)
    ]


def as_shown(connection: Connection, records: Sequence[Kept]) -> list[Call]:
    """The calls with the roster's names, and with its details where they have none of their own."""
    roster = stored_roster(connection)
    query = select(roster_calls).where(roster_calls.c.id_digest.in_([each.identity.id_digest for each in records]))
    given = {row.id_digest: _decode(row.details) for row in connection.execute(query)}
    if not (roster.entries or given):
        return [record.as_call() for record in records]
    return [_completed(record.as_call(), roster, given.get(record.identity.id_digest, {})) for record in records]


def _completed(call: Call, roster: Roster, given: Details) -> Call:
    own = {name: getattr(call, name) or given.get(name) for name in CALL_COLUMNS}
    speakers = {turn.name for turn in call.turns if turn.speaker == "agent" and turn.text}
    if agent := own["agent"] or (unless_hidden(speakers.pop()) if len(speakers) == 1 else None):
        own["agent"], given = roster.shown(agent), {**roster.details_of(agent), **given}
    known = {*CALL_COLUMNS, *map(field_key, call.fields)}
    return structs.replace(call, fields={**call.fields, **{k: v for k, v in given.items() if k not in known}}, **own)


def hidden_among(given: list[Details]) -> set[str]:
    """The fields that have a value that would not be kept."""
    pairs = zip(given, _safe(given), strict=True)
    return {field for each, kept in pairs for field, value in each.items() if value and field_key(field) not in kept}


def _safe(all_details: Sequence[Details]) -> list[dict[str, str]]:
    """A value that masking would hide is of no use for grouping, and is not kept at all."""
    return [
        {
            field_key(header): _spelt(header, value)
            for header, value in given.items()
            if value and masked.get(header) == value
        }
        for given, masked in zip(all_details, mask_fields(all_details, callee_names=True), strict=True)
    ]


def _spelt(header: str, value: str) -> str:
    return storable(value if header in CALL_COLUMNS else field_value(value))


def _valid(name: str) -> str:
    if not name.strip():
        raise StoreError("An agent needs a name.")
    if mask_name(name) != name:
        raise StoreError("An agent's name cannot hold an e-mail address or a phone number, as those are masked.")
    return storable(name.strip())


def _encode(details: Details) -> str:
    return msgspec.json.encode(details).decode()
