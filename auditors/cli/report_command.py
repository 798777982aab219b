"""`auditors report`."""

from pathlib import Path

import click

from auditors.analytics import Filters
from auditors.cli.console import tell
from auditors.cli.filtering import filtering, selected
from auditors.cli.options import NEW_FILE, working
from auditors.cli.output import output
from auditors.cli.storing import bring_up_to_date, require_apart
from auditors.labels import counted
from auditors.output.report import report_html
from auditors.store import Store


@click.command()
@click.option("--out", required=True, type=NEW_FILE, help="The HTML file to write.")
@filtering
@working
def command(out: Path, filters: Filters, jobs: int, scheduler: str | None) -> None:
    """Write the headlines, changes, charts and top fixes of the stored calls as one page that opens offline."""
    with Store.open() as store:
        require_apart(store, out)
        bring_up_to_date(store, jobs, scheduler)
        calls = selected(store, filters)
        with output(out) as file:
            store.record("downloaded", f"a report on {counted(len(calls))}")
            file.write(report_html(calls).encode())
    tell(f"Reported on {counted(len(calls))}.")
