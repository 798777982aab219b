"""`auditors backup`."""

from pathlib import Path

import click

from auditors.cli.console import Progress
from auditors.cli.options import NEW_FILE
from auditors.labels import counted
from auditors.store import Store


@click.command()
@click.argument("file", type=NEW_FILE)
def command(file: Path) -> None:
    """Copy the calls, reviews and settings to FILE. The dashboard may stay open."""
    with Store.open() as store, Progress("Backing up") as progress:
        calls = store.backup(file, progress)
    click.echo(f"Backed up {counted(calls)}.")
