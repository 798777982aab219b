"""`auditors export`."""

import sys
from pathlib import Path

import click

from auditors.analytics import Dataset, Filters
from auditors.cli.console import Progress, tell
from auditors.cli.filtering import filtering, matching
from auditors.cli.options import NEW_FILE, working
from auditors.cli.output import output
from auditors.cli.storing import empty_store_text, require_apart
from auditors.labels import counted
from auditors.output.exports import MEDIA_TYPES
from auditors.output.exports.stored import export_calls
from auditors.store import Store


@click.command()
@click.option(
    "--format",
    "layout",
    type=click.Choice(list(MEDIA_TYPES), case_sensitive=False),
    help="jsonl and json hold whole cards, the others a row a call. By default, as --out ends, else jsonl.",
)
@filtering
@click.option("--out", type=NEW_FILE, help="Write to this file, not to standard output.")
@click.option("--recording-links", is_flag=True, help="Add the links to recordings, which are not masked.")
@working
def command(
    layout: str | None, filters: Filters, out: Path | None, recording_links: bool, jobs: int, scheduler: str | None
) -> None:
    """Write the stored calls, with their reviews."""
    layout = layout or (out and out.suffix[1:].lower()) or "jsonl"
    if layout not in MEDIA_TYPES:
        raise click.UsageError(f"--out ends in none of {', '.join(MEDIA_TYPES)}, so name the --format.")
    to_terminal = out is None and sys.stdout.isatty()
    if to_terminal and layout in ("xlsx", "parquet"):
        raise click.UsageError(f"{layout} is not text: name a file with --out.")
    with Store.open() as store:
        require_apart(store, out)
        keys = None
        if filters.restrictions():
            calls = matching(Dataset(store), filters)
            keys = sorted(calls.take(calls.data.facts["key"]).tolist())
        with output(out) as file, Progress("Exporting", shown=not to_terminal) as progress:
            written = export_calls(
                store,
                layout,
                file,
                keys,
                recording_links=recording_links,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
            )
    if not written:
        tell("No stored call matches." if keys is not None else empty_store_text(store))
    elif out:
        tell(f"Exported {counted(written)}.")
