"""`auditors roster`."""

import sys

import click

from auditors.analytics import Dataset, Filters
from auditors.cli.console import DONE, PARTLY_DONE, tell
from auditors.cli.filtering import matching
from auditors.output.exports import write_table
from auditors.readers.tables.roster import read_roster
from auditors.store import Store
from auditors.text.printable import one_line


@click.command()
@click.argument("table", required=False, type=click.Path(exists=True, dir_okay=False))
@click.option("--rename", nargs=2, multiple=True, metavar="OLD NEW", help="A NEW that is in use merges. Repeatable.")
@click.option("--reset", multiple=True, metavar="AGENT", help="Forget this agent's name and details. Repeatable.")
@click.option("--clear", type=click.Choice(["agents", "calls"]), help="Forget all that rosters said of these.")
def command(table: str | None, rename: tuple[tuple[str, str], ...], reset: tuple[str, ...], clear: str | None) -> int:
    """Add names, teams and other details from a TABLE by agent or by call id. With nothing to do, print the agents'."""
    with Store.open() as store:
        if not (table or rename or reset or clear):
            columns, rows = store.roster().table()
            write_table(dict.fromkeys(columns, "text"), rows, "csv", sys.stdout.buffer)
            return DONE
        given = read_roster(table) if table else None  # first, so that a bad file clears nothing
        if clear:
            store.clear_roster(clear)
        if reset:
            store.reset_agents(reset)
        problems = []
        if given:
            added = store.add_roster(given)
            click.echo(added.text)
            problems = added.problems
        for old, new in rename:
            matching(Dataset(store), Filters(agents=(old,)))
            store.rename_agents([store.agent_name(old)], new)
    for problem in problems:
        tell(one_line(problem))
    return PARTLY_DONE if problems else DONE
