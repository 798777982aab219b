"""Naming, merging and describing agents."""

from collections.abc import Iterable, Mapping

from auditors.errors import StoreError
from auditors.readers import Input
from auditors.readers.tables.roster import RosterTable, read_roster
from auditors.store import activity, erasing, roster
from auditors.store.lookups import Lookups
from auditors.store.roster import Added, Roster, RosterEntry
from auditors.text.masking import mask_agent


class Staffing(Lookups):
    """The methods of `Store` for the roster. It applies to stored calls and to later ones, and can be corrected."""

    def roster(self) -> Roster:
        """The agents' names and details."""
        with self.database.reading() as connection:
            return roster.stored_roster(connection)

    def agent_name(self, agent: str) -> str:
        """Today's name for an agent's id, or for a name that was in use before."""
        return self.roster().name_of(agent)

    def rostered_calls(self) -> int:
        """How many call ids rosters have given details for."""
        with self.database.reading() as connection:
            return roster.count_call_rows(connection)

    def add_roster(self, table: Input | RosterTable) -> Added:
        """Add a table by agent or by call id: a CSV, workbook or Parquet file. A call's own details always win."""
        table = table if isinstance(table, RosterTable) else read_roster(table)
        frames = () if table.by_call else (self.facts(), self.shares())
        agents = [name for frame in frames for name in frame["agent"].cat.categories]
        with self.database.writing() as write:
            activity.record(write, "changed settings", "a roster added")
            return roster.add_table(write, table, agents)

    def describe_agent(self, agent: str, details: Mapping[str, str]) -> None:
        """Set an agent's team or other details. An empty value takes one away."""
        with self.database.writing() as write:
            activity.record(write, "changed settings", "an agent's details")
            if roster.hidden_among([details]):
                raise StoreError(
                    "That holds a value that masking hides, such as an e-mail address, so it was not saved."
                )
            roster.amend_agents(write, [RosterEntry(mask_agent(agent), None, details)])

    def rename_agents(self, names: Iterable[str], into: str) -> None:
        """Show one agent or several under this name. A name that is in use merges them with its bearer."""
        with self.database.writing() as write:
            activity.record(write, "changed settings", "agents renamed")
            roster.rename_agents(write, [names] if isinstance(names, str) else list(names), into)

    def separate_agent(self, agent: str) -> None:
        """Show an id or an earlier name as the calls have it again, which undoes its rename or merge."""
        with self.database.writing() as write:
            activity.record(write, "changed settings", "agents renamed")
            roster.separate_agent(write, agent)

    def reset_agents(self, agents: Iterable[str]) -> None:
        """Forget these agents' names and details."""
        with self.database.writing() as write:
            activity.record(write, "changed settings", "agents taken off the roster")
            roster.reset_agents(write, [agents] if isinstance(agents, str) else agents)
        erasing.wipe_remains(self.database)

    def clear_roster(self, part: str) -> None:
        """Forget all that rosters said of "agents", or of "calls"."""
        if part not in ("agents", "calls"):
            raise StoreError('Name the part of the roster to clear: "agents" or "calls".')
        with self.database.writing() as write:
            activity.record(write, "changed settings", f"the roster of {part} cleared")
            if part == "agents":
                roster.clear_agents(write)
            else:
                roster.clear_calls(write)
        erasing.wipe_remains(self.database)
