"""`auditors restore`."""

from pathlib import Path

import click

from auditors.cli.console import Progress
from auditors.cli.options import FILE, working
from auditors.cli.storing import bring_up_to_date, list_calls, require_consent
from auditors.labels import counted, retention_text
from auditors.store import Store
from auditors.store.restoring import restore_backup

_BRINGS_BACK = "A restore brings back any calls that were erased after the backup was made."


@click.command()
@click.argument("file", type=FILE)
@click.option("--yes", is_flag=True, help="Replace the calls and reviews that the store now holds, without asking.")
@working
def command(file: Path, yes: bool, jobs: int, scheduler: str | None) -> None:
    """Replace the store's contents with the backup in FILE. The dashboard may stay open."""
    with Store.open() as store:
        if (held := store.count()) and not yes:
            require_consent(f"The store holds {counted(held)}, which the backup would replace. {_BRINGS_BACK}")
        with Progress("Restoring") as progress:
            calls, expired, brought_back = restore_backup(store, file, progress)
        click.echo(f"Restored {counted(calls)}.")
        if days := store.retention_days():
            click.echo(retention_text(days) + (f" That erased {counted(expired)} of these." if expired else ""))
        if brought_back is None:
            click.echo(f"{_BRINGS_BACK} Erase them again.")
        elif brought_back:
            click.echo(f"This brought back {counted(len(brought_back))} that had been erased. To erase again:")
            list_calls(store, brought_back)
        bring_up_to_date(store, jobs, scheduler)
