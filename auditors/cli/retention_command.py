"""`auditors retention`."""

import click

from auditors.cli.storing import require_consent
from auditors.labels import counted, retention_text
from auditors.store import Store


@click.command()
@click.option("--days", type=int, help="Erase the calls that are older than this, now and every day.")
@click.option("--off", is_flag=True, help="Keep calls until someone erases them.")
@click.option("--yes", is_flag=True, help="Erase the calls that are already too old, without asking.")
def command(days: int | None, off: bool, yes: bool) -> None:
    """Show or set how long the store keeps calls."""
    if off and days is not None:
        raise click.UsageError("Give --days or --off, not both.")
    with Store.open() as store:
        if days is not None and not yes and (too_old := len(store.past_retention(days))):
            require_consent(f"This erases {counted(too_old)} at once, for good.")
        if (off or days is not None) and (erased := store.set_retention(days)):
            click.echo(f"Erased {counted(erased)}.")
        click.echo(retention_text(store.retention_days()))
