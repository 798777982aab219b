"""`auditors import`."""

import click

from auditors.cli.console import Progress, reading_status, tell_skipped
from auditors.cli.options import reading, working
from auditors.cli.storing import bring_up_to_date
from auditors.labels import counted
from auditors.readers import Input, ReadOptions
from auditors.store import OtherKey, Receipt, Store, import_calls


@click.command()
@reading
@click.option("--new-key", is_flag=True, help="Go on without the store's key. Earlier calls are then not recognised.")
@working
def command(inputs: list[Input], options: ReadOptions, new_key: bool, jobs: int, scheduler: str | None) -> int:
    """Grade the calls in files, folders and archives, and keep them, masked, in the store.

    A call that is already there is left as it is, so an import that was stopped can simply be run again.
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
                store, inputs, options, jobs=jobs, scheduler=scheduler, progress=progress, on_skipped=tell_skipped
            )
    click.echo(_receipt_text(receipt))
    return reading_status(receipt.added + receipt.already_there + receipt.replaced, receipt.skipped_count)


def _receipt_text(receipt: Receipt) -> str:
    lines = [f"{counted(receipt.added)} added, {receipt.already_there:,} already there."]
    if receipt.replaced:
        lines.append(f"{receipt.replaced:,} replaced by a finished or fuller record of the same call.")
    if receipt.not_gradable:
        lines.append(f"{receipt.not_gradable:,} not gradable: no speech, no known agent, or not in English.")
    if receipt.guessed_sides:
        lines.append(f"{receipt.guessed_sides:,} with the agent guessed.")
    if receipt.doubted_sides:
        lines.append(f"{receipt.doubted_sides:,} whose speech suggests that the sides are swapped.")
    if receipt.skipped_count:
        lines.append(f"{receipt.skipped_count:,} skipped.")
    return "\n".join(lines)
