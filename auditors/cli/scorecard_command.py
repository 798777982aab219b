"""`auditors scorecard`."""

from pathlib import Path

import click

from auditors.analytics import Filters
from auditors.analytics.scorecards import scorecard
from auditors.cli.filtering import filtering, selected
from auditors.cli.options import NEW_FILE, working
from auditors.cli.output import output
from auditors.cli.storing import bring_up_to_date, require_apart
from auditors.labels import counted
from auditors.output.scorecards import scorecard_csv, scorecard_text
from auditors.store import Store


@click.command()
@click.option("--by", default="agent", metavar="NAME", help="agent (the default), campaign, version or a field.")
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "csv"], case_sensitive=False),
    help="By default text at a terminal, and else csv.",
)
@click.option("--out", type=NEW_FILE, help="Write to this file, not to standard output.")
@filtering
@working
def command(by: str, layout: str | None, out: Path | None, filters: Filters, jobs: int, scheduler: str | None) -> None:
    """Print every measure for each agent, campaign, version or value of a field."""
    with Store.open() as store:
        require_apart(store, out)
        bring_up_to_date(store, jobs, scheduler)
        calls = selected(store, filters)
        card = scorecard(calls, by)
        store.record("downloaded", f"a scorecard on {counted(len(calls))}")
    with output(out) as file:
        as_text = layout == "text" if layout else file.isatty()
        file.write(scorecard_text(card).encode() if as_text else scorecard_csv(card))
