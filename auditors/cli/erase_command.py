"""`auditors erase`."""

from datetime import UTC, datetime

import click
import numpy as np

from auditors.cli.console import DONE, FAILED, PARTLY_DONE, tell
from auditors.cli.options import DAY
from auditors.cli.storing import confirm_at_a_terminal, empty_store_text, list_calls, require_campaign
from auditors.labels import counted
from auditors.store import Store
from auditors.store.erasing import NotWiped
from auditors.store.phones import HOW_TO_TYPE
from auditors.text.masking import mask_name
from auditors.text.printable import one_line


@click.command()
@click.argument("call_ids", nargs=-1, metavar="[CALL_ID]...")
@click.option("--phone", metavar="NUMBER", help="The calls that held this phone number.")
@click.option("--campaign", metavar="NAME", help="The calls of this campaign.")
@click.option("--search", metavar="WORDS", help="The calls that hold all these words.")
@click.option("--before", type=DAY, metavar="YYYY-MM-DD", help="Calls before this day (UTC).")
@click.option("--dry-run", is_flag=True, help="List the matches and erase nothing.")
@click.option("--yes", is_flag=True, help="Do not ask, even at a terminal.")
def command(
    call_ids: tuple[str, ...],
    phone: str | None,
    campaign: str | None,
    search: str | None,
    before: datetime | None,
    dry_run: bool,
    yes: bool,
) -> int:
    """Erase the calls that meet every condition given, with their reviews, and list each one."""
    if not call_ids and (phone, campaign, search, before) == (None, None, None, None):
        raise click.UsageError("Name the calls to erase: by id, --phone, --campaign, --search or --before.")
    if any(not text.strip() for text in (*call_ids, campaign, search) if text is not None):
        raise click.UsageError("An id, campaign or search is empty.")

    with Store.open() as store:
        if not dry_run:
            _finish_wiping(store)
        require_campaign(store, campaign)
        unknown_ids = [call_id for call_id in call_ids if not len(store.keys_of([call_id]))]
        for call_id in unknown_ids:
            tell(one_line(f"No stored call has the id {mask_name(call_id)}."))
        found = store.select(campaign=campaign, before=before and before.replace(tzinfo=UTC), words=search)
        keys = found[np.isin(found, store.keys_of(call_ids))] if call_ids else found
        if phone is not None:
            keys = keys[np.isin(keys, store.keys_of_phone(phone))]
        if not len(keys):
            tell("No call matches, so nothing was erased." if store.count() else empty_store_text(store))
            if phone and store.count():
                tell(HOW_TO_TYPE)
            return FAILED

        list_calls(store, keys)
        if dry_run:
            click.echo(f"Would erase {counted(len(keys))}.")
        else:
            if not yes:
                confirm_at_a_terminal(f"Erase {counted(len(keys))} for good?")
            click.echo(f"Erased {counted(store.erase(keys))}.")
    return PARTLY_DONE if unknown_ids else DONE


def _finish_wiping(store: Store) -> None:
    """An earlier erasure's wiping may have been cut short, though its calls match no more."""
    try:
        store.erase([])
    except NotWiped as error:
        tell(f"An earlier erasure is unfinished. {error}")
