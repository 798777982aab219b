"""`auditors regrade`."""

from pathlib import Path

import click

from auditors.cli.console import Progress
from auditors.cli.options import FILE, chosen_settings, working
from auditors.labels import counted
from auditors.store import Store, preview_regrade, regrade


@click.command()
@click.option("--settings", "settings_file", type=FILE, help="Make these the store's settings (TOML).")
@click.option("--profile", metavar="NAME|FILE", help="Make this the weight profile of every stored call.")
@click.option("--dry-run", is_flag=True, help="Count the calls that would change, and change nothing.")
@working
def command(settings_file: Path | None, profile: str | None, dry_run: bool, jobs: int, scheduler: str | None) -> None:
    """Grade again the stored calls that other rules or settings graded. Reviews stay."""
    with Store.open() as store, Progress("Regrading") as progress:
        settings = chosen_settings(store.settings(), settings_file, profile)
        if dry_run:
            changes = preview_regrade(store, settings, jobs=jobs, scheduler=scheduler, progress=progress)
            outcome = f"{counted(len(changes))} would change."
        else:
            if settings != store.settings():
                store.save_settings(settings)
            outcome = f"Regraded {counted(regrade(store, jobs=jobs, scheduler=scheduler, progress=progress))}."
    click.echo(outcome)
