"""`auditors calibrate`."""

from pathlib import Path

import click

from auditors.calibration.fitting import calibrate
from auditors.cli.console import DONE, PARTLY_DONE, tell, tell_skipped
from auditors.cli.options import FILE, NEW_FILE
from auditors.cli.output import output
from auditors.settings import Settings


@click.command()
@click.argument("table", type=FILE)
@click.option("--name", default="calibrated", metavar="NAME", help="What to call the profile (calibrated).")
@click.option("--out", type=NEW_FILE, help="Write to this file, not to standard output.")
@click.option("--text-column", metavar="HEADER", help="The column of sentences, if it is not found.")
@click.option("--rating-column", metavar="HEADER", help="The column of ratings, if it is not found.")
@click.option("--settings", "settings_file", type=FILE, help="Settings to fit under, and to add the profile to.")
def command(table: Path, name: str, out: Path | None, settings_file: Path | None, **columns: str | None) -> int:
    """Fit a weight profile to a TABLE of sentences and their ratings, where higher is more polite.

    It writes a file for --profile or --settings, and reports its agreement on rows that it was not fitted to.
    """
    if out and out.exists() and out.samefile(table):
        raise click.UsageError("--out would overwrite the table.")
    settings = Settings.load(settings_file) if settings_file else None
    calibration = calibrate(table, settings=settings, **columns)
    with output(out) as file:
        file.write(calibration.settings(name).to_toml().encode())
    for skipped in calibration.skipped:
        tell_skipped(skipped)
    tell(calibration.summary())
    return PARTLY_DONE if calibration.skipped else DONE
