"""What the commands that use the store share."""

import sys

import click

from auditors.cli.console import Progress, counted, tell
from auditors.store import Store, regrade


def bring_up_to_date(store: Store, jobs: int | None, scheduler: str | None) -> None:
    """Regrade the calls that older rules graded, so that no result mixes the two."""
    with Progress("Regrading") as progress:
        regraded = regrade(store, jobs=jobs, scheduler=scheduler, progress=progress)
    if regraded:
        tell(f"Regraded {counted(regraded, 'stored call')}, because the rules or the settings have changed.")


def confirm_at_a_terminal(question: str) -> None:
    """Go on only if the person says yes. A script is not asked."""
    if sys.stdin is not None and sys.stdin.isatty():
        click.confirm(question, abort=True, err=True)
