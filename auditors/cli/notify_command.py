"""`auditors notify`."""

import click

from auditors.cli.console import DONE, FAILED, PARTLY_DONE, tell
from auditors.cli.options import working
from auditors.cli.storing import bring_up_to_date, empty_store_text
from auditors.errors import AuditorsError
from auditors.output.notices import is_set_up, notify, send_test
from auditors.output.notices.addresses import ADDRESSES
from auditors.store import Store


@click.command()
@click.option("--test", is_flag=True, help="Send every address a test notice, and nothing else.")
@working
def command(test: bool, jobs: int, scheduler: str | None) -> int:
    """Send the notices that are due to the addresses in AUDITORS_NOTIFY: urgent calls, changes and the weekly digest.

    Each is sent once, so run this as often as you like. What fails is tried again by the next run.
    """
    if not is_set_up():
        raise AuditorsError(f"No address is set, so nothing was sent. Set {ADDRESSES}: docs/notices.md says how.")
    with Store.open() as store:
        if not test:
            bring_up_to_date(store, jobs, scheduler)
        deliveries = send_test(store) if test else notify(store)
        if not deliveries:
            tell("Nothing new to send." if store.count() else empty_store_text(store))
    for delivery in deliveries:
        (tell if delivery.problem else click.echo)(delivery.text)
    failed = sum(bool(delivery.problem) for delivery in deliveries)
    if not failed:
        return DONE
    return PARTLY_DONE if failed < len(deliveries) else FAILED
