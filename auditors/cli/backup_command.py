"""`auditors backup`."""

from pathlib import Path

import click

from auditors.cli.console import Progress, tell
from auditors.cli.options import NEW_FILE
from auditors.cli.storing import empty_store_text
from auditors.labels import counted
from auditors.store import Store


@click.command()
@click.argument("file", type=NEW_FILE)
def command(file: Path) -> None:
    """Copy the calls, reviews and settings to FILE. The dashboard may stay open."""
    if file == Path("-"):
        raise click.UsageError("A backup cannot go to standard output: name a file.")
    with Store.open() as store, Progress("Backing up") as progress:
        calls = store.backup(file, progress)
    click.echo(f"Backed up {counted(calls)}.")
    if not calls:
        tell(empty_store_text(store))
