"""`auditors report`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from auditors.analytics import Dataset, Filters
from auditors.cli.console import tell
from auditors.cli.options import DAY, NEW_FILE, working
from auditors.cli.output import output
from auditors.cli.storing import bring_up_to_date, empty_store_text, require_apart, require_names
from auditors.errors import AuditorsError
from auditors.labels import counted
from auditors.output.report import report_html
from auditors.store import Store


@click.command()
@click.option("--out", required=True, type=NEW_FILE, help="The HTML file to write.")
@click.option("--campaign", "campaigns", multiple=True, metavar="NAME", help="Only this campaign. Repeatable.")
@click.option("--agent", "agents", multiple=True, metavar="NAME", help="Only this agent. Repeatable.")
@click.option("--prompt-version", "versions", multiple=True, metavar="NAME", help="Only this version. Repeatable.")
@click.option("--from", "start", type=DAY, metavar="YYYY-MM-DD", help="The first day.")
@click.option("--to", "end", type=DAY, metavar="YYYY-MM-DD", help="The last day, all of which is kept.")
@click.option("--time-zone", "timezone", default="UTC", metavar="NAME", help="The zone in which days begin (UTC).")
@working
def command(out: Path, jobs: int, scheduler: str | None, **chosen: Any) -> None:
    """Write the headlines, changes, charts and top fixes of the stored calls as one page that opens offline."""
    filters = Filters(**chosen | {edge: chosen[edge] and chosen[edge].date() for edge in ("start", "end")})
    with Store.open() as store:
        require_apart(store, out)
        bring_up_to_date(store, jobs, scheduler)
        if not (data := Dataset(store)):
            raise AuditorsError(empty_store_text(store))
        for kind in ("campaign", "agent", "version"):
            require_names(kind, chosen[f"{kind}s"], partial(data.facts.names, kind))
        if not (calls := data.select(filters)):
            raise AuditorsError("No stored call matches.")
        store.record("downloaded", f"a report on {counted(len(calls))}")
        with output(out) as file:
            file.write(report_html(calls).encode())
    tell(f"Reported on {counted(len(calls))}.")
