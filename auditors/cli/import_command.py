"""`auditors import`."""

import click

from auditors.cli.console import Progress, reading_status, tell, tell_skipped
from auditors.cli.options import reading, working
from auditors.cli.storing import bring_up_to_date
from auditors.readers import Input, ReadOptions
from auditors.store import OtherKey, Store, import_calls
from auditors.text.printable import one_line


@click.command()
@reading
@click.option("--new-key", is_flag=True, help="Go on without the store's key. Earlier calls are then not recognised.")
@click.option("--bring-back-erased", is_flag=True, help="Also import calls that were erased from this store.")
@working
def command(
    inputs: list[Input], options: ReadOptions, new_key: bool, bring_back_erased: bool, jobs: int, scheduler: str | None
) -> int:
    """Grade the calls in files, folders and archives, and keep them, masked, in the store.

    A call that is already there is not added again, so an import that was stopped can simply be run again. An option
    that you give, such as --campaign, corrects it.
    """
    with Store.open() as store:
        try:
            store.check_key()
        except OtherKey as error:
            if not new_key:
                raise OtherKey(f"{error} To do so, add --new-key.") from None
            store.use_new_key()
        bring_up_to_date(store, jobs, scheduler)
        with Progress("Importing") as progress:
            receipt = import_calls(
                store,
                inputs,
                options,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
                on_skipped=tell_skipped,
                bring_back_erased=bring_back_erased,
            )
    for line in receipt.lines():
        click.echo(one_line(line))
    if receipt.erased:
        tell("To import erased calls again, add --bring-back-erased.")
    if receipt.split_off:
        tell("If such rows are one call, run `auditors undo`, and import again with --keep-rows-together.")
    return reading_status(receipt.calls, receipt.skipped_count)
