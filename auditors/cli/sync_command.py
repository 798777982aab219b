"""`auditors sync`."""

import sys
from datetime import datetime
from typing import Any

import click

from auditors.cli.console import DONE, FAILED, PARTLY_DONE, tell, tell_skipped
from auditors.cli.options import read_options
from auditors.cli.storing import bring_up_to_date
from auditors.errors import SettingsError
from auditors.labels import counted
from auditors.readers import ReadOptions
from auditors.running.batch import cores
from auditors.sources.run import Synced
from auditors.sources.syncing import keep_syncing, seconds_in, sync
from auditors.store import Store
from auditors.text.printable import one_line

_DATE = click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M:%S.%f%z"])
_CALLS_WORTH_A_LINE = 500


def _period(ctx: click.Context, param: click.Parameter, period: str | None) -> float | None:
    try:
        return None if period is None else seconds_in(period)
    except SettingsError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("source", metavar="vapi|retell|elevenlabs|bland|calle|FOLDER")
@click.argument("ids", nargs=-1, metavar="[CALL_ID]...")
@click.option("--base-url", metavar="URL", help="The platform's address, if it is not the usual one.")
@click.option("--since", type=_DATE, metavar="DATE", help="Go back to this day, in UTC (a first sync: 30 days).")
@click.option("--every", metavar="PERIOD", callback=_period, help="Keep running, with a rest such as 10m in between.")
@read_options
def command(
    source: str, ids: tuple[str, ...], base_url: str | None, since: datetime | None, every: float | None,
    options: ReadOptions,
) -> int:  # fmt: skip
    """Store the calls that are new on a platform, or in a folder. Each sync goes on from where the last one stopped.

    The key is in AUDITORS_VAPI_KEY and so on. CALL-E cannot list its calls, so name their ids.
    """
    how: dict[str, Any] = {"base_url": base_url, "since": since, "ids": ids, "options": options, "jobs": cores()}
    how |= {"on_skipped": tell_skipped, "on_stored": _tell_progress}
    with Store.open() as store:
        bring_up_to_date(store, cores(), None)
        for result in keep_syncing(store, source, every, **how) if every else [sync(store, source, **how)]:
            _report(result)
    receipt = result.receipt
    if result.problem or receipt.unread:
        return PARTLY_DONE if receipt.calls or (result.waiting and not result.problem) else FAILED
    return DONE if result.is_whole and not receipt.skipped_count else PARTLY_DONE


def _tell_progress(so_far: Synced) -> None:
    if so_far.receipt.calls >= _CALLS_WORTH_A_LINE:
        tell(f"{so_far.source}: {counted(so_far.receipt.calls)} so far.")


def _report(result: Synced) -> None:
    if result.receipt.records or not result.problem:
        for line in result.lines():
            click.echo(one_line(line))
    sys.stdout.flush()  # a log should show each round as it ends
    for notice in result.notices:
        tell(notice)
    if result.problem:
        tell(f"Error: {result.problem}")
